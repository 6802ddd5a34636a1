package report

import (
	"bytes"
	"io"
	"maps"
	"math"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/klauspost/compress/snappy"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

// store gathers samples for remote write, the one way to give Prometheus native histograms
// of the past. The field numbers are those of Prometheus' prompb/types.proto.
type store struct{ series []*series }

type series struct{ encoded []byte }

func (s *store) newSeries(name string, labels map[string]string, more ...string) *series {
	all := map[string]string{"__name__": name}
	maps.Copy(all, labels)
	for pair := range slices.Chunk(more, 2) {
		all[pair[0]] = pair[1]
	}
	out := &series{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if all[name] != "" {
			out.encoded = message(out.encoded, 1, message(message(nil, 1, []byte(name)), 2, []byte(all[name])))
		}
	}
	s.series = append(s.series, out)
	return out
}

func (s *series) add(at time.Time, value float64) {
	s.encoded = message(s.encoded, 2, varint(double(nil, 1, value), 2, uint64(at.UnixMilli())))
}

// addNative takes counts by the index of their bucket, of which there are eight to a doubling.
func (s *series) addNative(at time.Time, counts map[int]int64) {
	var spans, deltas []byte
	var next int
	var last, total int64
	for _, index := range slices.Sorted(maps.Keys(counts)) {
		spans = message(spans, 11, varint(varint(nil, 1, protowire.EncodeZigZag(int64(index-next))), 2, 1))
		deltas = varint(deltas, 12, protowire.EncodeZigZag(counts[index]-last))
		next, last, total = index+1, counts[index], total+counts[index]
	}
	h := varint(double(varint(nil, 1, uint64(total)), 3, float64(total)), 4, protowire.EncodeZigZag(3))
	s.encoded = message(s.encoded, 4, varint(slices.Concat(varint(h, 6, 0), spans, deltas), 15, uint64(at.UnixMilli())))
}

func message(b []byte, field protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(b, field, protowire.BytesType), value)
}

func varint(b []byte, field protowire.Number, value uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(b, field, protowire.VarintType), value)
}

func double(b []byte, field protowire.Number, value float64) []byte {
	return protowire.AppendFixed64(protowire.AppendTag(b, field, protowire.Fixed64Type), math.Float64bits(value))
}

// serve starts a Prometheus that holds the samples.
func (s *store) serve(t *testing.T, flags ...string) harness.Prometheus {
	// The head takes samples from half a block before its newest, so the series can come one by one.
	p := harness.StartPrometheus(t, "{}", append(flags, "--web.enable-remote-write-receiver", "--enable-feature=native-histograms",
		"--storage.tsdb.min-block-duration=100d", "--storage.tsdb.max-block-duration=100d", "--storage.tsdb.retention.time=10y")...)
	var request []byte
	for i, each := range s.series {
		if request = message(request, 1, each.encoded); len(request) < 1<<20 && i < len(s.series)-1 {
			continue
		}
		response, err := http.Post(p.URL+"/api/v1/write", "application/x-protobuf", bytes.NewReader(snappy.Encode(nil, request)))
		require.NoError(t, err)
		reply, _ := io.ReadAll(response.Body)
		require.NoError(t, response.Body.Close())
		require.Equal(t, http.StatusNoContent, response.StatusCode, "%s", reply)
		request = nil
	}
	return p
}
