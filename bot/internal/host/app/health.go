package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// probeFor is how long a health check or a scrape waits for the database.
const probeFor = 3 * time.Second

// serve answers /healthz and /metrics until the function that it returns is called.
func (a *App) serve() (stop func()) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", a.health)
	mux.Handle("GET /metrics", promhttp.HandlerFor(a.metrics.registry, promhttp.HandlerOpts{DisableCompression: true}))
	server := &http.Server{Handler: mux, ReadHeaderTimeout: probeFor, IdleTimeout: time.Minute}
	a.cfg.Log.Info("serving /healthz and /metrics", "address", a.listener.Addr().String())
	return begin(context.Background(), func(ctx context.Context) {
		defer context.AfterFunc(ctx, func() { server.Close() })()
		if err := server.Serve(a.listener); !errors.Is(err, http.ErrServerClosed) {
			a.cfg.Log.Error("stopped serving /healthz and /metrics", "err", err)
		}
	})
}

// writable gives up when ctx ends, though the write itself waits out a lock.
func (a *App) writable(ctx context.Context) bool {
	result := make(chan error, 1)
	go func() { result <- a.timers.Probe(ctx) }()
	select {
	case err := <-result:
		return err == nil
	case <-ctx.Done():
		return false
	}
}

func (a *App) health(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), probeFor)
	defer cancel()
	status, report := http.StatusOK, ""
	for _, check := range []struct {
		name string
		ok   bool
	}{
		{"gateway connected", a.client.Connected()},
		{"database writable", a.writable(ctx)},
		{"outbox moving", a.outbox.Moving()},
	} {
		verdict := "yes"
		if !check.ok {
			verdict, status = "NO", http.StatusServiceUnavailable
		}
		report += check.name + ": " + verdict + "\n"
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(status)
	fmt.Fprint(w, report)
}
