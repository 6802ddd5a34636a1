# Prints the table of docs/performance.md, in about 11 minutes. Needs Linux and a quiet machine.
# ROWS selects from ttft, cpu, single, decode, fleet and series: make bench ROWS='cpu|decode'
ROWS ?= .

.PHONY: bench
bench:
	@cd e2e/bench && go test -run '^$$' -bench 'Targets/($(ROWS))' -benchtime 1x
