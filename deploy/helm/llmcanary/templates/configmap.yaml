{{- if and .Values.config .Values.existingConfigMap }}
{{- fail "set config or existingConfigMap, not both" }}
{{- end }}
{{- if not .Values.existingConfigMap }}
{{- $config := include "llmcanary.config" . }}
{{- include "llmcanary.checkConfig" (fromYaml $config) }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "llmcanary.metadata" . | nindent 2 }}
data:
  {{- dict "config.yaml" $config | toYaml | nindent 2 }}
{{- end }}
