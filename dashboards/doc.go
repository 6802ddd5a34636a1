// Package dashboards holds the Prometheus rules and the Grafana dashboards.
// Its only code is the tests that check them against the exporter and the docs.
package dashboards
