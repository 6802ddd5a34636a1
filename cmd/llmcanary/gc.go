package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// gcPercent lets the heap grow by half between collections, or by 24 MB if that is
// more. Go's default doubles it: much memory for a fleet, and for a few targets a
// collection every few dozen probes.
func gcPercent(live uint64) int {
	const minGrowth, smallestHeap = 24 << 20, 4 << 20
	return max(50, int(100*minGrowth/max(live, smallestHeap)))
}

// paceGC applies gcPercent now, and again after each collection.
func paceGC() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercent(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceGC() }, struct{}{})
}
