# yaml-language-server: $schema=config.schema.json
#
# This file loads as it is, and probes `llmcanary mock` on its default port.
# Every key is in docs/config.md, which also shows how to split a config over several files.

defaults:
  interval: 30s
  slo: {objective: 99%, ttft: 2s, e2el: 15s}

targets:
  - name: local
    url: http://127.0.0.1:8080/v1
    model: mock
    # The default prompt asks the model to count to 20.
    expect: {contains: "10"}

  # - name: chat-eu
  #   url: https://llm.example.com/v1
  #   model: llama-3.3-70b
  #   api_key: ${LLM_API_KEY}
  #   labels: {region: eu}

  # A hosted API needs no url, and finds its key in ANTHROPIC_API_KEY.
  # - name: fallback
  #   api: anthropic
  #   model: claude-haiku-4-5
  #   interval: 2m
  #   price: {input: 1, output: 5}
  #   budget: {tokens_per_day: 50000}

  # Every model that a server lists.
  # - name: gateway
  #   url: http://gateway.internal:4000/v1
  #   models: {exclude: embed}

# otlp:
#   endpoint: http://localhost:4318
#   success_sample_ratio: 0.1
