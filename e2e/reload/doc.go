// Package reload changes the config of a running llmcanary, many times and in every way.
package reload
