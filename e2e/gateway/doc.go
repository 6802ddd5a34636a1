// Package gateway probes through a real LiteLLM, which writes its own stream.
package gateway
