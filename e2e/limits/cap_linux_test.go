package limits

import (
	"os"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"
)

// capMemory kills p and fails the test if its resident memory ever passes
// limitMiB. Unlike a cgroup it needs no privilege, and unlike an rlimit it does
// not count the address space that Go only reserves. The kernel keeps the peak,
// so none falls between two looks.
func capMemory(t *testing.T, p *os.Process, limitMiB int) {
	proc, err := procfs.NewProc(p.Pid)
	require.NoError(t, err)
	peakMiB := 0
	within := func() bool {
		status, _ := proc.NewStatus() // it may have exited
		peakMiB = max(peakMiB, int(status.VmHWM>>20))
		return peakMiB <= limitMiB
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		for within() {
			if t.Context().Err() != nil {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		_ = p.Kill()
		t.Errorf("killed at %d MiB resident; the cap is %d MiB", peakMiB, limitMiB)
	}()
	t.Cleanup(func() {
		<-done
		t.Logf("peak memory: %d MiB", peakMiB)
	})
}
