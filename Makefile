VERSION ?= $(patsubst v%,%,$(shell git describe --tags --dirty --match 'v*' 2>/dev/null || echo dev))
MODULES := $(patsubst %/go.mod,%,$(shell find . -name go.mod -not -path './.*'))
GOLANGCI_LINT ?= $(firstword $(wildcard $(CURDIR)/.tools/bin/golangci-lint) golangci-lint)

# Runs a command in each of some modules, and stops at the first failure.
in_each = @set -e; for module in $(1); do echo "$$module: $(2)"; (cd $$module && $(2)); done

.PHONY: build test race lint e2e

build:
	go build -ldflags '-X github.com/prometheus/common/version.Version=$(VERSION)' -o bin/llmcanary ./cmd/llmcanary

# Needs only Go.
test:
	$(call in_each,$(filter-out ./e2e%,$(MODULES)),go test ./...)

race:
	go test -race ./...

lint:
	$(call in_each,$(MODULES),go vet ./... && $(GOLANGCI_LINT) run ./...)

# Needs the programs of .ci/install. One package at a time, since the tests measure real time.
e2e:
	cd e2e && go test -p 1 -count 1 -timeout 20m ./...

-include mk/*.mk
