// Package storage tests what the binary keeps on disk: through kills, on a disk that
// is full, and with a thousand targets.
package storage
