apiVersion: 1
providers:
  - name: llmcanary
    type: file
    options: {path: /etc/grafana/dashboards}
