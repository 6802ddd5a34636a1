package bench

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"testing"
	"time"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

// cpuTime is the scheduler's count for all threads. /proc/PID/stat would round it to 10 ms.
func cpuTime(b *testing.B, p *harness.Process) (sum time.Duration) {
	threads, err := procfs.AllThreads(p.Pid)
	require.NoError(b, err)
	for _, thread := range threads {
		stat, err := thread.Schedstat()
		require.NoError(b, err)
		sum += time.Duration(stat.RunningNanoseconds)
	}
	return sum
}

func peakMegabytes(b *testing.B, p *harness.Process) float64 {
	proc, err := procfs.NewProc(p.Pid)
	require.NoError(b, err)
	status, err := proc.NewStatus()
	require.NoError(b, err)
	return float64(status.VmHWM) / 1e6
}

// scrape asks for what Prometheus asks for, and returns when that was under way.
func scrape(b *testing.B, llmcanary *harness.Process) period {
	start := time.Now()
	body := getMetrics(b, llmcanary, http.Header{"Accept": {string(expfmt.FmtOpenMetrics_1_0_0)}, "Accept-Encoding": {"gzip"}})
	defer body.Close()
	_, err := io.Copy(io.Discard, body)
	require.NoError(b, err)
	return period{start, time.Now()}
}

func getMetrics(b *testing.B, llmcanary *harness.Process, h http.Header) io.ReadCloser {
	request, err := http.NewRequestWithContext(b.Context(), http.MethodGet, llmcanary.URL+"/metrics", nil)
	require.NoError(b, err)
	request.Header = h
	response, err := (&http.Client{Timeout: harness.Patience}).Do(request)
	require.NoError(b, err)
	require.Equal(b, http.StatusOK, response.StatusCode)
	return response.Body
}

// metrics holds the series of each name.
type metrics map[string][]*dto.Metric

// readMetrics also checks that the probes were worth measuring: a failed one costs less.
func readMetrics(b *testing.B, llmcanary *harness.Process) metrics {
	body := getMetrics(b, llmcanary, http.Header{"Accept": {string(expfmt.FmtProtoDelim)}})
	defer body.Close()
	m, decoder := metrics{}, expfmt.NewDecoder(body, expfmt.FmtProtoDelim)
	for {
		var family dto.MetricFamily
		err := decoder.Decode(&family)
		if errors.Is(err, io.EOF) {
			break
		}
		require.NoError(b, err)
		m[family.GetName()] = family.GetMetric()
	}
	for _, series := range m["llmcanary_probes_total"] {
		if label(series, "outcome") != "success" {
			require.Zero(b, series.GetCounter().GetValue(), "probes failed: %s", series.GetLabel())
		}
	}
	return m
}

func (m metrics) total(b *testing.B, counter string) (sum float64) {
	require.NotEmpty(b, m[counter], "no series of %s", counter)
	for _, series := range m[counter] {
		sum += series.GetCounter().GetValue()
	}
	return sum
}

func label(series *dto.Metric, name string) string {
	if i := slices.IndexFunc(series.GetLabel(), func(l *dto.LabelPair) bool { return l.GetName() == name }); i >= 0 {
		return series.GetLabel()[i].GetValue()
	}
	return ""
}
