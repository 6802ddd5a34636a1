package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGCPercent(t *testing.T) {
	for megabytes, percent := range map[uint64]int{0: 600, 4: 600, 24: 100, 48: 50, 4096: 50} {
		assert.Equal(t, percent, gcPercent(megabytes<<20), "%d MB live", megabytes)
	}
}
