# yaml-language-server: $schema=/usr/share/llmcanary/config.schema.json
#
# Name your endpoint below, then: systemctl enable --now llmcanary
# Every user can read this file, so keys go in /etc/default/llmcanary.
# More examples: /usr/share/doc/llmcanary/config.example.yaml
targets:
  - url: http://localhost:8000/v1
    model: my-model
    # api_key: ${LLM_API_KEY}
