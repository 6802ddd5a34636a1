defaults:
  timout: 5s
targets:
  - name: eu
    url: llm.example.com/v1
    model: m
    intervall: 30s
    stall_timeout: 30
    api_key: ${LLMCANARY_UNSET}
    labels: {outcome: x, a.b: y}
  - name: eu
    url: http://h
    model: m
    rate: 2/m
    interval: 30s
    slo: {objective: 99}
    expect:
      regex: "("
      json: {schema: {type: thing}}
    http_client: {tls_config: {insecure: true}}
  - just a string
  - url: ${LLMCANARY_UNSET}
    api: openai-completions
    model: old
    model: older
    turns: [a]
    max_tokens: 0
    connection: keep
    system: [x]
otlp: {endpoint: "localhost:4318", success_sample_ratio: 2}
