# Every optional part of the chart, for the API server to judge.
existingConfigMap: my-config
shards: 2
image: {repository: registry.example.com/llmcanary, tag: "1.10"}
imagePullSecrets: [{name: registry}]
secretEnv: {LLM_API_KEY: {name: keys, key: chat}}
secretFiles: [keys, ca]
env: [{name: OTEL_SERVICE_NAME, value: canary}]
extraArgs: [--log.format=json]
serviceAccount:
  name: prober
  annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/canary"}
networkPolicy:
  egress: [{ports: [{port: 443}]}]
serviceMonitor:
  labels: {release: monitoring}
  endpoint:
    relabelings: [{targetLabel: region, replacement: eu}]
prometheusRule:
  labels: {release: monitoring}
dashboards:
  namespace: default
  annotations: {grafana_folder: LLM}
podLabels: {azure.workload.identity/use: "true"}
podAnnotations: {example.com/team: search}
extraVolumes: [{name: sd, configMap: {name: sd}}]
extraVolumeMounts: [{name: sd, mountPath: /etc/llmcanary/sd}]
nodeSelector: {kubernetes.io/os: linux}
tolerations: [{key: dedicated, operator: Exists}]
affinity:
  podAntiAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: vllm}}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: topology.kubernetes.io/zone
    whenUnsatisfiable: ScheduleAnyway
    labelSelector: {matchLabels: {app.kubernetes.io/name: llmcanary}}
priorityClassName: monitoring
dnsConfig: {options: [{name: ndots, value: "2"}]}
