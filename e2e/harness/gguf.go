package harness

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Weights chooses a tiny model.
type Weights struct {
	Seed   uint64  // another seed is another model
	Damage float64 // noise added to the weights, as a share of their spread
}

// TinyModel writes the usual tiny model, and returns its path.
func TinyModel(t testing.TB) string { return Weights{}.Write(t) }

// Write writes a Llama model of 0.5 MB with random weights, and returns its path. It says
// words until the token limit, and counts a prompt as about one token per byte. Its next
// word depends on the whole prompt, with logits spread about as widely as a trained model's.
func (w Weights) Write(t testing.TB) string {
	t.Helper()
	tokens, types := vocabulary()
	return WriteFile(t, "tiny.gguf", encodeGGUF([]setting{
		{"general.architecture", "llama"},
		{"general.name", "tiny"},
		{"general.file_type", uint32(0)},
		{"llama.context_length", uint32(8192)},
		{"llama.embedding_length", uint32(width)},
		{"llama.block_count", uint32(layers)},
		{"llama.feed_forward_length", uint32(hidden)},
		{"llama.attention.head_count", uint32(heads)},
		{"llama.attention.head_count_kv", uint32(heads)},
		{"llama.attention.layer_norm_rms_epsilon", float32(1e-5)},
		{"llama.rope.dimension_count", uint32(width / heads)},
		{"tokenizer.ggml.model", "llama"},
		{"tokenizer.ggml.tokens", tokens},
		{"tokenizer.ggml.scores", make([]float32, len(tokens))},
		{"tokenizer.ggml.token_type", types},
		{"tokenizer.ggml.bos_token_id", uint32(1)},
		{"tokenizer.ggml.eos_token_id", uint32(2)},
		{"tokenizer.chat_template", "{% for turn in messages %}{{ turn.role }}> {{ turn.content }}\n{% endfor %}assistant>"},
	}, w.tensors(types)))
}

const width, layers, heads, hidden = 64, 2, 4, 128

// The types of token in llama.cpp.
const wordToken, unknownToken, controlToken, byteToken = 1, 2, 3, 6

func vocabulary() (tokens []string, types []int32) {
	tokens, types = []string{"<unk>", "<s>", "</s>"}, []int32{unknownToken, controlToken, controlToken}
	for b := range 256 {
		tokens, types = append(tokens, fmt.Sprintf("<0x%02X>", b)), append(types, byteToken)
	}
	for word := range strings.FieldsSeq(`a small yellow bird keeps watch while miners work far below green hills all day long
		and then sings when fresh air comes through old stone tunnels near this quiet river town`) {
		tokens, types = append(tokens, "▁"+word), append(types, wordToken)
	}
	return tokens, types
}

type tensor struct {
	name   string
	shape  []uint64 // innermost first
	values []float32
}

func (w Weights) tensors(types []int32) []tensor {
	random, damage := rand.New(rand.NewPCG(w.Seed, 1)), rand.New(rand.NewPCG(w.Seed, 2))
	// gain is about how much the matrix scales a vector.
	matrix := func(name string, columns, rows int, gain float64) tensor {
		values := make([]float32, columns*rows)
		for i := range values {
			values[i] = float32((random.NormFloat64() + w.Damage*damage.NormFloat64()) * gain / math.Sqrt(float64(columns)))
		}
		return tensor{name, []uint64{uint64(columns), uint64(rows)}, values}
	}
	norm := func(name string) tensor { return tensor{name, []uint64{width}, slices.Repeat([]float32{1}, width)} }

	// Every embedding is large in its first dimension, which no layer changes and the output layer
	// reads as a vote against all but whole words. So the model never samples a stray byte or the end.
	input, output := matrix("token_embd", width, len(types), 4), matrix("output", width, len(types), 2.5)
	for token, kind := range types {
		input.values[token*width], output.values[token*width] = 4, -20
		if kind == wordToken {
			output.values[token*width] = 0
		}
	}
	tensors := []tensor{input, norm("output_norm"), output}
	for layer := range layers {
		block := fmt.Sprintf("blk.%d.", layer)
		for _, name := range []string{"attn_q", "attn_k", "attn_v"} {
			tensors = append(tensors, matrix(block+name, width, width, 1.5))
		}
		attention, down := matrix(block+"attn_output", width, width, 1.5), matrix(block+"ffn_down", hidden, width, 1)
		clear(attention.values[:width])
		clear(down.values[:hidden])
		tensors = append(tensors, attention, down, norm(block+"attn_norm"), norm(block+"ffn_norm"),
			matrix(block+"ffn_gate", width, hidden, 1), matrix(block+"ffn_up", width, hidden, 1))
	}
	return tensors
}

type setting struct {
	key   string
	value any
}

// encodeGGUF writes version 3 of the format, with every tensor in float32.
func encodeGGUF(settings []setting, tensors []tensor) string {
	var head, data ggufBuffer
	head.put([]byte("GGUF"), uint32(3), uint64(len(tensors)), uint64(len(settings)))
	for _, s := range settings {
		head.put(s.key, typeTag(s.value), s.value)
	}
	for _, t := range tensors {
		head.put(t.name+".weight", uint32(len(t.shape)), t.shape, uint32(0), uint64(data.Len()))
		data.put(t.values)
		data.align()
	}
	head.align()
	return head.String() + data.String()
}

// typeTag is what precedes a setting's value.
func typeTag(value any) any {
	const uint32Type, int32Type, float32Type, stringType, arrayType = 4, 5, 6, 8, 9
	type array struct {
		Type, Element uint32
		Length        uint64
	}
	switch value := value.(type) {
	case string:
		return uint32(stringType)
	case float32:
		return uint32(float32Type)
	case []string:
		return array{arrayType, stringType, uint64(len(value))}
	case []int32:
		return array{arrayType, int32Type, uint64(len(value))}
	case []float32:
		return array{arrayType, float32Type, uint64(len(value))}
	}
	return uint32(uint32Type)
}

type ggufBuffer struct{ bytes.Buffer }

func (b *ggufBuffer) put(values ...any) {
	for _, value := range values {
		switch value := value.(type) {
		case string:
			b.put(uint64(len(value)), []byte(value))
		case []string:
			for _, s := range value {
				b.put(s)
			}
		default:
			if err := binary.Write(b, binary.LittleEndian, value); err != nil {
				panic(err) // a value of no fixed size
			}
		}
	}
}

func (b *ggufBuffer) align() { b.Write(make([]byte, (32-b.Len()%32)%32)) }
