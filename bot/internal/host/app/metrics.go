package app

import (
	"context"
	"math"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
)

// metrics count what the bot does. No label names a table, a user or a command.
type metrics struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  prometheus.Histogram
	attempts *prometheus.CounterVec
}

func newMetrics(a *App) *metrics {
	m := &metrics{
		registry: prometheus.NewRegistry(),
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "jehu_requests_total", Help: "Commands, buttons, forms and DMs handled, by result."}, []string{"result"}),
		seconds: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "jehu_request_seconds", Help: "Time from a request's arrival until its reply is ready, the commit included.",
			Buckets: prometheus.ExponentialBuckets(0.0005, 3, 9),
		}),
		attempts: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "jehu_outbox_attempts_total", Help: "The outbox's calls to Discord, by call and result."}, []string{"call", "result"}),
	}
	// A counter that first appears at 1 shows no increase, and so raises no alert.
	m.requests.WithLabelValues("fault")
	connected := prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "jehu_gateway_connected", Help: "1 if every shard is connected."}, func() float64 {
		if a.client.Connected() {
			return 1
		}
		return 0
	})
	pending := prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "jehu_outbox_pending", Help: "Messages and edits that wait for delivery."}, func() float64 {
		ctx, cancel := context.WithTimeout(context.Background(), probeFor)
		defer cancel()
		n, err := a.outbox.Pending(ctx)
		if err != nil {
			return math.NaN()
		}
		return float64(n)
	})
	m.registry.MustRegister(m.requests, m.seconds, m.attempts, connected, pending, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) observe(result string, took time.Duration) {
	m.requests.WithLabelValues(result).Inc()
	m.seconds.Observe(took.Seconds())
}

func (m *metrics) attempted(call, result string) { m.attempts.WithLabelValues(call, result).Inc() }
