package exporter

import (
	"slices"
	"sync"

	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/exemplar"
)

// metricID is a metric's place in the catalog.
type metricID int

const (
	probesTotal metricID = iota
	probesSkipped
	probeWarnings
	conversations
	probeSuccess
	consecutiveFailures
	lastProbe
	probeInterval
	resting
	ttft
	ttfo
	e2el
	tpot
	itl
	connect
	inputTokens
	outputTokens
	failureDuration
	tokensSpent
	cachedInputTokens
	cost
	sloProbes
	sloObjective
	sloThreshold
	certExpiry

	discoveryTargets
	discoveryMinTargets
	discoveryRefused
	discoveryFailures

	buildInfo
	reloadOK
	scheduleLag
	starved
	exportFailures
	spansDropped

	metricCount
)

type metricKind int

const (
	counter metricKind = iota
	gauge
	histogram
)

// definition declares a metric. Its names lack the "llmcanary" in front.
type definition struct {
	kind             metricKind
	prometheus, otlp string
	unit, help       string
	buckets          []float64
}

func (d definition) prometheusName() string { return "llmcanary_" + d.prometheus }
func (d definition) otlpName() string       { return "llmcanary." + d.otlp }

func definitions() [metricCount]definition {
	// No bound is over twice the one before, so a doubling always changes the bucket.
	latency := []float64{.01, .02, .04, .075, .125, .2, .3, .5, .75, 1, 1.5, 2.5, 4, 8, 15, 30, 60, 120, 180, 300}
	first := latency[:slices.Index(latency, 60)+1]
	whole := latency[slices.Index(latency, .075):]
	gap := []float64{.001, .002, .004, .008, .015, .025, .04, .06, .1, .2, .5, 2}

	return [metricCount]definition{
		probesTotal:         {counter, "probes_total", "probes", "{probe}", "Probes finished, by outcome.", nil},
		probesSkipped:       {counter, "probes_skipped_total", "probes.skipped", "{probe}", "Probes that were due and not sent.", nil},
		probeWarnings:       {counter, "probe_warnings_total", "probe.warnings", "{warning}", "Oddities noticed in probes.", nil},
		conversations:       {counter, "conversations_total", "conversations", "{conversation}", "Conversations begun.", nil},
		probeSuccess:        {gauge, "probe_success", "probe.success", "", "Whether the newest probe succeeded.", nil},
		consecutiveFailures: {gauge, "consecutive_failures", "consecutive_failures", "{probe}", "Failed probes that started after the newest success.", nil},
		lastProbe:           {gauge, "last_probe_timestamp_seconds", "last_probe.timestamp", "s", "When the newest probe ended.", nil},
		probeInterval:       {gauge, "probe_interval_seconds", "probe.interval", "s", "The configured time between probes.", nil},
		resting:             {gauge, "resting", "resting", "", "Whether probes are being skipped on purpose.", nil},
		ttft:                {histogram, "ttft_seconds", "ttft", "s", "Time to the first token of any kind, in successful probes.", first},
		ttfo:                {histogram, "ttfo_seconds", "ttfo", "s", "Time to the first token that is not reasoning, in successful probes.", first},
		e2el:                {histogram, "e2el_seconds", "e2el", "s", "Time to the end of the stream, in successful probes.", whole},
		tpot:                {histogram, "tpot_seconds", "tpot", "s", "Time per output token after the first, in successful probes.", gap},
		itl:                 {histogram, "itl_seconds", "itl", "s", "Gaps between token events, in successful probes.", gap},
		connect:             {histogram, "connect_seconds", "connect", "s", "Time to a ready connection, TLS included, in successful probes.", []float64{.001, .005, .025, .1, .25, 1, 5}},
		inputTokens:         {histogram, "input_tokens", "input_tokens", "{token}", "Input tokens of successful probes.", []float64{32, 256, 2048, 16384}},
		outputTokens:        {histogram, "output_tokens", "output_tokens", "{token}", "Output tokens of successful probes, reasoning included.", []float64{4, 16, 32, 64, 256, 1024}},
		failureDuration:     {histogram, "failure_duration_seconds", "failure.duration", "s", "How long failed probes took.", []float64{.1, 1, 10, 60}},
		tokensSpent:         {counter, "tokens_spent_total", "tokens.spent", "{token}", "Tokens billed, failed probes included.", nil},
		cachedInputTokens:   {counter, "cached_input_tokens_total", "cached_input_tokens", "{token}", "Input tokens that the server read from its cache.", nil},
		cost:                {counter, "cost_total", "cost", "", "Spend, in the currency of the target's price.", nil},
		sloProbes:           {counter, "slo_probes_total", "slo.probes", "{probe}", "Probes that met or missed each SLO.", nil},
		sloObjective:        {gauge, "slo_objective_ratio", "slo.objective", "1", "The share of probes that should meet each SLO.", nil},
		sloThreshold:        {gauge, "slo_threshold_seconds", "slo.threshold", "s", "The threshold of each latency SLO.", nil},
		certExpiry:          {gauge, "tls_cert_expiry_timestamp_seconds", "tls.cert_expiry.timestamp", "s", "The earliest expiry in the server's certificate chain.", nil},

		discoveryTargets:    {gauge, "discovery_targets", "discovery.targets", "{target}", "Targets that a template stands for.", nil},
		discoveryMinTargets: {gauge, "discovery_min_targets", "discovery.min_targets", "{target}", "The fewest targets that a template should have.", nil},
		discoveryRefused:    {gauge, "discovery_refused_targets", "discovery.refused_targets", "{target}", "Targets that were found and are not probed.", nil},
		discoveryFailures:   {counter, "discovery_failures_total", "discovery.failures", "{refresh}", "Refreshes of a template that failed.", nil},

		buildInfo:      {gauge, "build_info", "build.info", "", "Always 1. The labels give the version and where to reach this process.", nil},
		reloadOK:       {gauge, "config_last_reload_successful", "config.last_reload_successful", "", "Whether the config was accepted when last read.", nil},
		scheduleLag:    {histogram, "schedule_lag_seconds", "schedule.lag", "s", "How long after its due time each probe started.", []float64{.001, .0025, .005, .01, .025, .05, .1, .25, 1, 5}},
		starved:        {counter, "starved_seconds_total", "starved", "s", "Time this process was kept waiting for CPU.", nil},
		exportFailures: {counter, "otlp_export_failures_total", "otlp.export_failures", "{request}", "OTLP requests that failed.", nil},
		spansDropped:   {counter, "otlp_spans_dropped_total", "otlp.spans_dropped", "{span}", "Spans given up on, by the span's status.", nil},
	}
}

// catalog is the definitions in the form that every meter shares.
type catalog struct {
	definitions [metricCount]definition
	ids         map[string]metricID // by OTLP name
	names       [metricCount]string // OTLP names
	labelSets   sync.Map            // attribute.Distinct to metric.MeasurementOption
	native      bool
}

func newCatalog(native bool) *catalog {
	c := &catalog{definitions: definitions(), ids: map[string]metricID{}, native: native}
	for id, d := range c.definitions {
		c.names[id] = d.otlpName()
		c.ids[c.names[id]] = metricID(id)
	}
	return c
}

// view gives an instrument its unit, help and buckets.
func (c *catalog) view(i sdkmetric.Instrument) (sdkmetric.Stream, bool) {
	d := c.definitions[c.ids[i.Name]]
	s := sdkmetric.Stream{Name: i.Name, Unit: d.unit, Description: d.help}
	s.ExemplarReservoirProviderSelector = func(sdkmetric.Aggregation) exemplar.ReservoirProvider { return newLatestExemplar }
	switch {
	case d.kind != histogram:
	case c.native:
		// Buckets 9% wide, for as long as the largest value is under a million times the smallest.
		s.Aggregation = sdkmetric.AggregationBase2ExponentialHistogram{MaxScale: 3, MaxSize: 160, NoMinMax: true}
	default:
		s.Aggregation = sdkmetric.AggregationExplicitBucketHistogram{Boundaries: d.buckets, NoMinMax: true}
	}
	return s, true
}
