defaults:
  labels: {region: "${REGION:-us}", version: 1.10}
otlp:
  endpoint: http://collector.test:4318
  headers: {Authorization: hunter2}
