// Package limits takes the llmcanary binary past each of its limits, under a cap
// on its memory and beside healthy targets. The tests read /proc, so they need Linux.
package limits
