# Saved changes apply without a restart. docs/config.md has every key.
defaults:
  interval: 5s # for the mocks; a paid endpoint wants 30s or more
  slo: {ttft: 1s, ttfo: 1s, e2el: 10s, tpot: 50ms}
  price: {input: 0.5, output: 1.5}

targets:
  - {name: healthy, url: "http://mock-healthy:8000/v1", model: mock}
  - {name: flaky, url: "http://mock-flaky:8000/v1", model: mock}
  # - name: mine
  #   url: https://llm.example.com/v1
  #   model: llama-3.3-70b
  #   api_key: ${LLM_API_KEY}
  #   interval: 30s

otlp:
  endpoint: http://jaeger:4318
  signals: [traces]
