package mock

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

type rerank struct{ vectorAPI }

// readDocuments reads the texts to rank.
func (r *request) readDocuments() (err error) {
	if r.Query == "" {
		return errors.New("query: want a text")
	}
	if r.texts, err = readTexts(r.Documents); err != nil {
		return fmt.Errorf("documents: %w", err)
	}
	return nil
}

type ranked struct {
	Index int      `json:"index"`
	Score *float64 `json:"relevance_score"`
}

func (rerank) document(r *reply) object {
	var results []ranked
	query := wordSet(r.request.Query)
	for i, document := range r.request.texts {
		score := relevance(query, document)
		if r.damage == reversed {
			score = 1 - score
		}
		results = append(results, ranked{i, &score})
	}
	slices.SortStableFunc(results, func(a, b ranked) int { return cmp.Compare(*b.Score, *a.Score) })
	if r.damage == nulls {
		for i := range results {
			results[i].Score = nil
		}
	}
	if r.damage == missing {
		results = results[:0]
	}
	if n := r.request.TopN; n > 0 && n < len(results) {
		results = results[:n]
	}
	return object{"id": r.id, "model": r.model, "results": results, "usage": object{"prompt_tokens": r.inputTokens, "total_tokens": r.inputTokens}}
}

// relevance grows with the words that a document shares with the query, and is between 0 and 1.
func relevance(query map[string]bool, document string) float64 {
	shared := 0
	for word := range wordSet(document) {
		if query[word] {
			shared++
		}
	}
	return float64(shared+1) / float64(len(query)+2)
}

func wordSet(s string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		set[word] = true
	}
	return set
}
