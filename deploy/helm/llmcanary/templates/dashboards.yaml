{{- if .Values.dashboards.enabled }}
{{- range $name := list "fleet" "target" }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "llmcanary.fullname" $ }}-dashboard-{{ $name }}
  namespace: {{ $.Values.dashboards.namespace | default $.Release.Namespace | quote }}
  labels:
    {{- include "llmcanary.labels" $ | nindent 4 }}
    {{- with $.Values.dashboards.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
  {{- with $.Values.dashboards.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  llmcanary-{{ $name }}.json: |
    {{- include "llmcanary.file" (list $ (printf "%s.json" $name)) | trim | nindent 4 }}
{{- end }}
{{- end }}
