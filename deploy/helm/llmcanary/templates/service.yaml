apiVersion: v1
kind: Service
metadata:
  {{- include "llmcanary.metadata" . | nindent 2 }}
spec:
  # Headless: each shard has its own metrics and pages, so each needs its own name.
  clusterIP: None
  selector:
    {{- include "llmcanary.selectorLabels" . | nindent 4 }}
  ports:
    - {name: http, port: 9464, targetPort: http}
