package mock

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func decode[T any](t *testing.T, options Options, path, body string) (answer T) {
	t.Helper()
	response := send(newServer(t, options), path, body)
	require.NoError(t, json.Unmarshal(response.Body.Bytes(), &answer), response.Body.String())
	return answer
}

func TestAVectorDependsOnTheModelAndTheText(t *testing.T) {
	vectors := func(body string) (all [][]float64) {
		for _, item := range decode[struct {
			Data []struct{ Embedding []float64 }
		}](t, Options{}, "/v1/embeddings", body).Data {
			all = append(all, item.Embedding)
		}
		return all
	}
	got := vectors(`{"model": "m", "input": ["a", "b", "a"]}`)
	require.Len(t, got, 3)
	assert.Len(t, got[0], 64)
	assert.Equal(t, got[0], got[2])
	assert.NotEqual(t, got[0], got[1])
	assert.Equal(t, got[:1], vectors(`{"model": "m", "input": "a"}`))
	assert.NotEqual(t, got[:1], vectors(`{"model": "other", "input": "a"}`))
	short := vectors(`{"input": "a", "dimensions": 2}`)[0]
	require.Len(t, short, 2)
	assert.InDelta(t, 1, math.Hypot(short[0], short[1]), 1e-6)
}

func TestTheDocumentWithMostWordsOfTheQueryWins(t *testing.T) {
	const request = `{"query": "Red apples, ripe?", "documents": ["red red red", {"text": "Ripe RED apples."}, "pears"]`
	for _, test := range []struct {
		fault, rest string
		want        []int
	}{
		{"", "}", []int{1, 0, 2}},
		{"", `, "top_n": 1}`, []int{1}},
		{"wrong-winner", "}", []int{2, 0, 1}},
		{"tokenless", "}", nil},
	} {
		var order []int
		for _, r := range decode[struct{ Results []ranked }](t, Options{Fault: test.fault}, "/v1/rerank", request+test.rest).Results {
			order = append(order, r.Index)
		}
		assert.Equal(t, test.want, order, test)
	}
}
