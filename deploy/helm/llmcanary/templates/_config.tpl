{{/* Whether the user gave no config. Unlike `demo`, the stand-in is healthy, so it pages nobody. */}}
{{- define "llmcanary.example" -}}
{{- if not (or .Values.config .Values.existingConfigMap .Values.extraConfigMaps) }}true{{ end -}}
{{- end -}}

{{/* The text of config.yaml. It is not a template, so {{nonce}} stays as written. */}}
{{- define "llmcanary.config" -}}
{{- if include "llmcanary.example" . -}}
targets:
  - name: example
    url: http://127.0.0.1:8000/v1
    model: mock
{{- else if not .Values.config -}}
# The config is in extraConfigMaps.
{{- else if kindIs "string" .Values.config -}}
{{- .Values.config -}}
{{- else -}}
{{- toYaml .Values.config -}}
{{- end -}}
{{- end -}}

{{/* Refuses a document of the config that does not parse, or that would put a key in a ConfigMap. */}}
{{- define "llmcanary.checkConfig" -}}
{{- with .Error -}}
{{- fail (printf "config: not a YAML map (for a file, use --set-file config=FILE): %s" .) -}}
{{- end -}}
{{- range concat (list .defaults) (.targets | default list) (values (.modules | default dict)) -}}
{{- if and (kindIs "map" .) .api_key (not (contains "${" (toString .api_key))) -}}
{{- fail (printf "config: %v: api_key would be stored in a ConfigMap; write ${NAME} with secretEnv, or api_key_file with secretFiles" (coalesce .name .model "defaults or modules")) -}}
{{- end -}}
{{- end -}}
{{- end -}}
