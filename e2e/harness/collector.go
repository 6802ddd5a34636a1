package harness

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Collector is a running OpenTelemetry Collector that keeps what it receives.
type Collector struct {
	*Process
	// Endpoints holds a URL for each of the protocols "http/protobuf" and "grpc".
	Endpoints map[string]string

	file string
}

// StartCollector starts the Collector in e2e/otelcol.
func StartCollector(t testing.TB) Collector {
	t.Helper()
	program, http, grpc := Program(t, "otelcol"), FreeAddress(t), FreeAddress(t)
	c := Collector{
		Endpoints: map[string]string{"http/protobuf": "http://" + http, "grpc": "http://" + grpc},
		file:      filepath.Join(t.TempDir(), "received.jsonl"),
	}
	c.Process = Start(t, exec.Command(program, "--config", WriteFile(t, "otelcol.yaml", fmt.Sprintf(`
receivers:
  otlp: {protocols: {http: {endpoint: %q}, grpc: {endpoint: %q}}}
exporters:
  file: {path: %q, flush_interval: 100ms}
service:
  telemetry: {metrics: {level: none}}
  pipelines:
    traces: {receivers: [otlp], exporters: [file]}
    metrics: {receivers: [otlp], exporters: [file]}
`, http, grpc, c.file))))
	c.await(t, func() bool { return listening(http) && listening(grpc) })
	return c
}

func listening(address string) bool {
	conn, err := net.Dial("tcp", address)
	return err == nil && conn.Close() == nil
}

// Span is a span that the Collector received.
type Span struct {
	TraceID    string
	Name       string
	Attributes Attributes
	Events     []struct{ Name string }
	Status     struct{ Code int } // 2 is Error
}

// Point is a data point of a counter or gauge that the Collector received.
type Point struct {
	Attributes      Attributes
	AsInt, AsDouble json.Number
}

// Value is the point's number, whichever its type.
func (p Point) Value() float64 {
	value, _ := cmp.Or(p.AsInt, p.AsDouble).Float64()
	return value
}

// Attributes holds each value as text.
type Attributes map[string]string

// UnmarshalJSON reads OTLP's list of keys and typed values.
func (a *Attributes) UnmarshalJSON(data []byte) error {
	var list []struct {
		Key   string
		Value map[string]any // one member, named for the type
	}
	err := json.Unmarshal(data, &list)
	*a = Attributes{}
	for _, attribute := range list {
		for _, value := range attribute.Value {
			(*a)[attribute.Key] = fmt.Sprint(value)
		}
	}
	return err
}

// Received returns every span so far, and every point under its metric's
// name; a histogram has none. It works inside [Eventually] too.
func (c Collector) Received(t require.TestingT) (spans []Span, metrics map[string][]Point) {
	data, err := os.ReadFile(c.file)
	require.NoError(t, err)
	metrics = map[string][]Point{}
	// The last line may still be on its way.
	for line := range bytes.Lines(data[:bytes.LastIndexByte(data, '\n')+1]) {
		var batch otlpBatch
		require.NoError(t, json.Unmarshal(line, &batch))
		for _, resource := range batch.ResourceSpans {
			for _, scope := range resource.ScopeSpans {
				spans = append(spans, scope.Spans...)
			}
		}
		for _, resource := range batch.ResourceMetrics {
			for _, scope := range resource.ScopeMetrics {
				for _, m := range scope.Metrics {
					metrics[m.Name] = append(metrics[m.Name], append(m.Sum.DataPoints, m.Gauge.DataPoints...)...)
				}
			}
		}
	}
	return spans, metrics
}

type otlpBatch struct {
	ResourceSpans   []struct{ ScopeSpans []struct{ Spans []Span } }
	ResourceMetrics []struct {
		ScopeMetrics []struct {
			Metrics []struct {
				Name       string
				Sum, Gauge struct{ DataPoints []Point }
			}
		}
	}
}
