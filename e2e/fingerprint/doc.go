// Package fingerprint swaps real llama.cpp servers behind one URL, and checks which swaps are noticed.
package fingerprint
