package wire

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A server with no reasoning parser leaves the reasoning in the content, in the model's own markup.

const (
	reasoningTagName = `(?:\w+[:_])?(?:think(?:ing)?|thoughts?|reasoning)(?:[:_]\w+)?`
	// As in <think>, <mm:think>, ◁think▷ (Kimi), <|START_THINKING|> (Cohere) and [THINK] (Mistral).
	openingTags = `(?i:<` + reasoningTagName + `>|◁` + reasoningTagName + `▷|<\|(?:begin_of|start)_(?:thinking|thought)\|>)|\[THINK\]`
	closingTags = `(?i:</` + reasoningTagName + `>|◁/` + reasoningTagName + `▷|<\|end(?:_of)?_(?:thinking|thought)\|>)|\[/THINK\]`
	maxTagBytes = 96

	harmonyChannel = "<|channel|>"
	harmonyOpening = harmonyChannel + "analysis"
	gemmaOpening   = "<|channel>thought"
)

var (
	openingTag        = regexp.MustCompile(openingTags)
	leadingOpeningTag = regexp.MustCompile(`^(?:` + openingTags + `)`)
	// These could also be text, or be closed in another way, so they count only as a pair.
	leadingPossibleTag = regexp.MustCompile(`(?i)^(?:<\|` + reasoningTagName + `\|>|\[` + reasoningTagName + `\])`)
	anyTag             = regexp.MustCompile(openingTags + `|` + closingTags + `|(?i:\[` + reasoningTagName + `\])`)
	loneClosingTag     = regexp.MustCompile(`^(?:` + closingTags + `)$`)
)

// isClosingTag reports whether one event's text is a tag that ends reasoning.
func isClosingTag(text []byte) bool {
	text = bytes.TrimSpace(text)
	// The first byte spares nearly every token the regular expression.
	return len(text) > 0 && len(text) <= maxTagBytes && strings.IndexByte("<[◁", text[0]) >= 0 && loneClosingTag.Match(text)
}

// closingTagOf returns the tag that closes an opening one.
func closingTagOf(opening string) string {
	if closing := strings.NewReplacer("begin", "end", "start", "end", "BEGIN", "END", "START", "END").Replace(opening); closing != opening {
		return closing
	}
	bracket := len(opening) - len(strings.TrimLeft(opening, "<|[◁"))
	return opening[:bracket] + "/" + opening[bracket:]
}

// TagsIn returns the reasoning tags that a prompt or a check names, each as its closing tag. A model
// that writes them does as it was asked. <think> is left out: models write that one unasked.
func TagsIn(texts ...string) (tags []string) {
	for _, text := range texts {
		for _, tag := range anyTag.FindAllString(text, -1) {
			if !loneClosingTag.MatchString(tag) {
				tag = closingTagOf(tag)
			}
			if tag = strings.ToLower(tag); tag != "</think>" && !slices.Contains(tags, tag) {
				tags = append(tags, tag)
			}
		}
	}
	return tags
}

func (f *Facts) isTextTag(closing string) bool {
	return slices.Contains(f.TextTags, strings.ToLower(closing))
}

// afterTags returns what follows reasoning between leading tags, if content has such.
func (f *Facts) afterTags(content []byte) (rest []byte, found bool) {
	start := content[:min(len(content), maxTagBytes)]
	opening := leadingPossibleTag.Find(start)
	certain := leadingOpeningTag.Find(start)
	if certain != nil {
		opening = certain
	} else if opening == nil {
		return nil, false
	}
	closing := closingTagOf(string(opening))
	if f.isTextTag(closing) {
		return nil, false
	}
	_, rest, closed := bytes.Cut(content, []byte(closing))
	return rest, closed || certain != nil
}

// afterChannels returns what follows a leading reasoning channel, if content has one.
func afterChannels(content []byte) (rest []byte, found bool) {
	switch content = bytes.TrimPrefix(content, []byte("<|start|>assistant")); {
	case bytes.HasPrefix(content, []byte(gemmaOpening)):
		_, rest, _ = bytes.Cut(content, []byte("<channel|>"))
		return rest, true
	case bytes.HasPrefix(content, []byte(harmonyOpening)):
		return afterHarmony(content), true
	case bytes.HasPrefix(content, []byte("analysis")): // Harmony, with its special tokens skipped
		_, rest, found = bytes.Cut(content, []byte("assistantfinal"))
	}
	return rest, found
}

// afterHarmony returns the final message of gpt-oss. Without one, it returns any other
// channel with its markup, since that is a tool call that nobody parsed.
func afterHarmony(content []byte) []byte {
	if _, final, ok := bytes.Cut(content, []byte(harmonyChannel+"final")); ok {
		_, message, _ := bytes.Cut(final, []byte("<|message|>"))
		return message
	}
	if at := bytes.Index(content, []byte(harmonyChannel+"commentary")); at >= 0 {
		return content[at:]
	}
	return nil
}

// OutputStart returns where in Content the inline reasoning, and the whitespace after it, ends.
func (f *Facts) OutputStart() int {
	rest, found := f.afterTags(trimLeft(f.Content))
	if !found {
		rest, found = afterChannels(trimLeft(f.Content))
	}
	if !found && f.loneTag > 0 { // the chat template opened the tag
		rest, found = f.Content[f.loneTag:], true
	}
	if !found {
		return 0
	}
	return len(f.Content) - len(trimLeft(rest))
}

// HasChannelMarkup reports whether the reasoning came in channels that the server should have parsed.
func (f *Facts) HasChannelMarkup() bool {
	_, found := afterChannels(trimLeft(f.Content))
	return found
}

// noteClosingTag takes the first closing tag that came as an event of its own for the
// end of the reasoning, unless the answer itself opened it.
func (f *Facts) noteClosingTag(text []byte) {
	if f.loneTag != 0 || !isClosingTag(text) || f.isTextTag(string(bytes.TrimSpace(text))) {
		return
	}
	if f.loneTag = len(f.Content); openingTag.Match(f.Content) {
		f.loneTag = -1
	}
}

func trimLeft(text []byte) []byte { return bytes.TrimLeftFunc(text, unicode.IsSpace) }
