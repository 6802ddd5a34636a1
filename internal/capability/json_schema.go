package capability

import "encoding/json"

// jsonSchema allows one answer, which the prompt does not mention: only a server that applies the schema can give it.
func jsonSchema(r *round) *finding {
	word := codeWord()
	q := asking("Pick a word for entry " + number() + ". Answer in JSON, on one line.")
	q.Schema = []byte(`{"type":"object","properties":{"word":{"type":"string","enum":["` + word + `"]}},"required":["word"],"additionalProperties":false}`)
	a, trouble := r.ask(q)
	members := object(a.Message.Content)
	switch {
	case trouble != nil:
		return trouble
	case len(members) == 1 && members["word"] == word:
		return found(pass, "the answer has a word that only the schema held")
	case a.AtLimit, a.Message.Content == "":
		return missed(a, "a whole JSON answer")
	}
	return found(faultIf(len(members) > 0), "the schema is accepted and not applied: got %s", quote(a.Message.Content))
}

// object returns the members of a JSON object. It is empty for any other text.
func object(text string) (members map[string]any) {
	_ = json.Unmarshal([]byte(text), &members)
	return members
}
