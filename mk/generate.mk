.PHONY: generate
generate: ## Write the Grafana dashboards and the promtool tests from dashboards/gen
	go -C dashboards/gen run .
