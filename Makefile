VERSION ?= $(patsubst v%,%,$(shell git describe --tags --dirty --match 'v*' 2>/dev/null || echo dev))
MODULES := $(patsubst %/go.mod,%,$(shell find . -name go.mod -not -path './.*' -not -path './bin/*'))
GOLANGCI_LINT ?= $(firstword $(wildcard $(CURDIR)/.tools/bin/golangci-lint) golangci-lint)
# The linter caches findings with their absolute paths, so checkouts that share a cache are given each other's.
export GOLANGCI_LINT_CACHE ?= $(CURDIR)/.tools/lint-cache
TEST_TIMEOUT ?= 20m

# Runs a command in each of some modules, and stops at the first failure.
in_each = @set -e; for module in $(1); do echo "$$module: $(2)"; (cd $$module && $(2)); done

.PHONY: check build test race lint compat e2e e2e-binary long

# The everyday gate. Needs Go and golangci-lint (.ci/install lint).
check: test lint

build:
	go build -ldflags '-s -w -X github.com/prometheus/common/version.Version=$(VERSION)' -o bin/llmcanary ./cmd/llmcanary

# Needs only Go.
test:
	$(call in_each,$(filter-out ./e2e%,$(MODULES)),go test -timeout $(TEST_TIMEOUT) ./...)
	go -C e2e test ./release -run Links

# -short leaves out the tests that only repeat their point, which `make test` runs.
race:
	go test -race -short -vet=off -timeout $(TEST_TIMEOUT) ./...

lint:
	$(call in_each,$(MODULES),go vet ./... && $(GOLANGCI_LINT) run ./...)

# Fails if something that was released is gone, and CHANGELOG.md does not say so. Needs the Collector (.ci/install otelcol).
compat: e2e-binary
	cd e2e && go test -vet=off -count 1 ./compat

# Needs the programs of .ci/install. Most packages wait more than they compute, so they overlap.
# The floods of ./limits take every core, and would starve the others.
e2e: e2e-binary
	cd e2e && go test -vet=off -count 1 -timeout $(TEST_TIMEOUT) -p 3 $$(go list ./... | grep -Ev '/(compat|limits)$$')
	cd e2e && go test -vet=off -count 1 -timeout $(TEST_TIMEOUT) ./limits

# The same command as the harness's, so each package finds the binary up to date.
e2e-binary:
	go build -o bin/e2e/llmcanary ./cmd/llmcanary

# Every test at its full length.
long:
	LLMCANARY_LONG=1 $(MAKE) test e2e TEST_TIMEOUT=8h

-include mk/*.mk
