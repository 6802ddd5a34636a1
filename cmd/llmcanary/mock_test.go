package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/internal/mock"
)

func TestMockDelay(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"100": 100 * time.Millisecond, "0.5": 500 * time.Microsecond, "0": 0, "1.5s": 1500 * time.Millisecond,
	} {
		var d mockDelay
		require.NoError(t, d.Set(text))
		assert.Equal(t, want, time.Duration(d), text)
	}
	for _, text := range []string{"", "-1", "-1s", "soon", "NaN", "1e99"} {
		assert.ErrorContains(t, new(mockDelay).Set(text), "is not a wait", text)
	}
}

func TestMockRefusesFlagsThatWouldDoNothing(t *testing.T) {
	for want, options := range map[string]mock.Options{
		"use --fault tokenless":     {Tokens: 0, Every: 1},
		"--every must be 1 or more": {Tokens: 1, Every: 0, Fault: "stall"},
		"--every needs --fault":     {Tokens: 1, Every: 8},
	} {
		_, err := newMock(options, "")
		assert.ErrorContains(t, err, want)
	}
}
