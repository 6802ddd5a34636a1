apiVersion: 1
datasources:
  - name: Prometheus
    uid: prometheus
    type: prometheus
    access: proxy
    url: http://prometheus:9090
    isDefault: true
    jsonData:
      timeInterval: 15s
      exemplarTraceIdDestinations:
        - {name: trace_id, datasourceUid: jaeger}
        # The doubled $ keeps provisioning from reading it as an environment variable.
        - {name: trace_id, url: "http://localhost:9464/probes/$${__value.raw}", urlDisplayLabel: Probe page}
  - name: Jaeger
    uid: jaeger
    type: jaeger
    access: proxy
    url: http://jaeger:16686
