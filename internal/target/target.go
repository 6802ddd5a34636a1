// Package target declares what the metrics, the API and the pages must agree on
// about a target: its identity, why a probe is skipped, and its run of failures.
package target

// ID identifies a target. Replicas share a Name and differ in Address.
type ID struct{ Name, Address string }
