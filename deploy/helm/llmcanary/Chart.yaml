apiVersion: v2
name: llmcanary
description: Synthetic streaming probes for LLM endpoints, exported to Prometheus and OTLP
type: application
version: 0.1.0
appVersion: 0.1.0
# A pod learns its shard from the apps.kubernetes.io/pod-index label, which 1.28 added.
kubeVersion: ">=1.28.0-0"
keywords: [llm, monitoring, prometheus, opentelemetry]
