{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "llmcanary.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "llmcanary.selectorLabels" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- /* A rule with an empty `from` would admit everyone; no rule admits no one. */}}
  {{- with .Values.networkPolicy.from }}
  ingress:
    - ports:
        - {port: 9464, protocol: TCP}
      from:
        {{- toYaml . | nindent 8 }}
  {{- end }}
  egress:
    {{- with .Values.networkPolicy.egress }}
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
    {{- toYaml . | nindent 4 }}
    {{- else }}
    - {}
    {{- end }}
{{- end }}
