{{- if and .Values.config .Values.existingConfigMap }}
{{- fail "set config or existingConfigMap, not both" }}
{{- end }}
{{- if not .Values.existingConfigMap }}
{{- $config := include "llmcanary.config" . }}
{{- $hasTargets := .Values.extraConfigMaps }}
{{- range $document := include "llmcanary.documents" . | fromJsonArray }}
{{- include "llmcanary.checkConfig" $document }}
{{- $hasTargets = or $hasTargets $document.targets $document.modules }}
{{- end }}
{{- if not $hasTargets }}
{{- fail "config: it has no targets and no modules" }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "llmcanary.metadata" . | nindent 2 }}
data:
  {{- dict "config.yaml" $config | toYaml | nindent 2 }}
{{- end }}
