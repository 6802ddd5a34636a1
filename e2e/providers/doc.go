// Package providers holds llmcanary against the vendors' SDKs and real model servers.
package providers
