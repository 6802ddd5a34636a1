targets:
  - {api: anthropic, model: hosted, labels: {version: null}}
  - name: keys # the old key was hunter2
    url: https://hunter2:hunter2@llm.test/${PATH_TOKEN}/v1?key=hunter2&tenant=hunter2-long&api-version=2024-10-21
    model: m
    max_tokens: ${MAX_TOKENS}
    api_key: ${UNSET:-hunter2}
    api_key_header: X-Gateway
    only_if: http://scaler.test/?token=hunter2
    prompt: |
      Two
      lines.
    headers: {X-Team: search, X-Token: hunter2, X-Other: hunter2-long}
    extra_body:
      user: ${TENANT}
      stop: []
      litellm: {apiKey: hunter2, aws_secret_access_key: hunter2, headers: {X-A: hunter2-long}, extra_headers: {X-B: hunter2-long}}
  - name: client
    url: http://llm.test
    model: m
    http_client:
      proxy_url: http://user:hunter2@proxy.test
      proxy_connect_header: {X-Proxy: [hunter2]}
      http_headers: {X-A: {secrets: [hunter2], values: [hunter2-long]}}
      oauth2:
        client_id: canary
        client_secret: hunter2
        token_url: http://idp.test/token
        endpoint_params: {password: hunter2, audience: llm}
  - name: listed
    model: m
    allowed_hosts: "*.test"
    http_client: {basic_auth: {username: canary, password: hunter2}}
    http_sd:
      url: http://sd.test/?sig=hunter2
      http_client: {bearer_token: hunter2}
modules:
  chat: {allowed_hosts: [llm.test], http_client: {authorization: {credentials: hunter2}}}
