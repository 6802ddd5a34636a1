histograms: native
defaults:
  interval: 30s
  labels: {region: eu}
targets:
  - name: request
    api: openai-chat
    url: https://llm.example.com/v1
    model: llama
    api_key: ${LLM_API_KEY}
    api_key_header: X-Token
    rate: 2/m
    prompt: "[{{nonce}}] Count from 1 to 20."
    max_tokens: 64
    timeout: 60s
    first_token_timeout: 30s
    stall_timeout: 15s
    max_in_flight: 100
    connection: reuse
    allow_empty_content: true
    allow_missing_finish_reason: true
    headers: {X-Team: search}
    extra_body: {top_k: 1, stream_options: null}
    http_client: {tls_config: {server_name: llm, min_version: TLS13}, proxy_url: "http://proxy:3128"}
    expect: {contains: "10", not_contains: [sorry], regex: '\d', min_output_tokens: 5, model: llama, finish_reason: stop, json: true}
    slo: {objective: 0.99, ttft: 1s, ttfo: 2s, e2el: 10s, tpot: 50ms}
  - name: traffic
    api: bedrock
    model: nova
    auth: {type: aws, region: eu-west-1, profile: canary}
    system: Be brief.
    messages: [{role: user, content: Hi}, {role: assistant, content: Hello}]
    turns: [One, Two]
    tools: [{name: weather, description: The weather, parameters: {type: object}}]
    input_tokens: 2000
    cache: allow
    expect: {tool_call: weather, json: {schema: {type: object}}}
    price: {input: 1, output: 5}
    budget: {tokens_per_day: 100000}
    paused: true
    pause_windows: [{days: [mon-fri, sun], start: "22:00", end: "06:00", time_zone: Europe/Berlin}]
    only_if: http://gpu.example.com/awake
  - name: replicas
    url: http://vllm:8000
    prompts: [One, Two]
    models: {include: llama, exclude: embed}
    each_address: true
    ip_version: 4
    refresh_interval: 1m
    min_targets: 0
    max_targets: 10
  - {name: files, model: m, file_sd: {files: ["sd/*.json"]}}
  - name: listed
    model: m
    http_client: {oauth2: {client_id: id, client_secret: secret, token_url: "https://login.example.com/token"}}
    http_sd: {url: "https://sd.example.com", http_client: {basic_auth: {username: u, password: p}}}
    allowed_hosts: ["*.example.com"]
modules:
  chat: {model: m, allowed_hosts: [10.0.0.0/8]}
otlp:
  endpoint: http://localhost:4317
  protocol: grpc
  headers: {X-Tenant: a}
  signals: [traces]
  interval: 30s
  success_sample_ratio: 0.5
