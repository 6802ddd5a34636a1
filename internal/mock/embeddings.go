package mock

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
)

const (
	defaultDimensions = 64
	maxDimensions     = 8192
	maxInputs         = 2048 // OpenAI's limit
)

type embeddings struct{ vectorAPI }

// readInput reads the texts to embed.
func (r *request) readInput() (err error) {
	switch r.texts, err = readTexts(r.Input); {
	case err != nil:
		return fmt.Errorf("input: %w", err)
	case len(r.texts) > maxInputs:
		return fmt.Errorf("input: want at most %d texts, got %d", maxInputs, len(r.texts))
	case r.Dimensions < 0 || r.Dimensions > maxDimensions:
		return fmt.Errorf("dimensions: want 1 to %d, got %d", maxDimensions, r.Dimensions)
	}
	return nil
}

func (e embeddings) document(r *reply) object {
	data := []object{}
	if r.damage != missing {
		for i, input := range r.request.texts {
			data = append(data, object{"object": "embedding", "index": i, "embedding": e.embedding(r, input)})
		}
	}
	return object{"object": "list", "model": r.model, "data": data, "usage": object{"prompt_tokens": r.inputTokens, "total_tokens": r.inputTokens}}
}

func (embeddings) embedding(r *reply, input string) any {
	vector := embed(r.model, input, cmp.Or(r.request.Dimensions, defaultDimensions))
	if r.damage == nulls {
		return make([]any, len(vector))
	}
	if r.damage == zeros {
		clear(vector)
	}
	if r.request.EncodingFormat != "base64" {
		return vector
	}
	var packed []byte // which JSON writes as base64
	for _, x := range vector {
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(x))
	}
	return packed
}

// embed returns a unit vector that depends on the model and the input alone.
func embed(model, input string, dimensions int) []float32 {
	random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(model + "\x00" + input)))) //nolint:gosec // meant to repeat
	vector := make([]float32, dimensions)
	var length float64
	for i := range vector {
		vector[i] = float32(random.NormFloat64())
		length = math.Hypot(length, float64(vector[i]))
	}
	for i := range vector {
		vector[i] /= float32(length)
	}
	return vector
}
