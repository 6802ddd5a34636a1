// Package core tests the llmcanary binary against its own mock, llama.cpp, nginx,
// Prometheus and the OpenTelemetry Collector.
package core
