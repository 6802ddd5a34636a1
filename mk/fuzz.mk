FUZZTIME ?= 30s

# Go fuzzes one function at a time. What it finds lands in testdata/fuzz, where it stays as a test.
.PHONY: fuzz
fuzz:
	@set -e; grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z]*' . | while IFS=': ' read -r file _ name; do \
		go test -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s $$(dirname $$file); \
	done
