package api

import (
	"cmp"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"regexp"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/carom/carom/internal/mismatch"
	"github.com/carom/carom/service"
)

const (
	requestIDHeader = "X-Request-Id"
	versionHeader   = "Carom-Version"
)

// observe gives each request an id, names the release that answers it, and counts and logs it.
func (h *Handler) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, id, record := time.Now(), requestID(r), &record{ResponseWriter: w, status: http.StatusOK}
		w.Header().Set(requestIDHeader, id)
		w.Header().Set(versionHeader, service.Version())
		h.metrics.inFlight.Inc()
		defer h.metrics.inFlight.Dec()
		next.ServeHTTP(record, withRecord(r, record))

		route, took := cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), "other"), time.Since(start)
		h.metrics.countRequest(route, record, took)
		if level := levelOf(record.status); h.config.Logger.Enabled(r.Context(), level) {
			attributes := []slog.Attr{
				slog.String("id", id), slog.String("method", mismatch.Clip(r.Method)), slog.String("route", route), slog.Int("status", record.status),
				slog.Duration("took", took), slog.Int("received", record.received), slog.Int("sent", record.sent),
			}
			if record.err != nil {
				attributes = append(attributes, slog.String("error", record.err.Error()))
			}
			h.config.Logger.LogAttrs(r.Context(), level, "request", attributes...)
		}
	})
}

// levelOf keeps successes out of the default log: a line costs more than a collision.
func levelOf(status int) slog.Level {
	switch {
	case status < http.StatusBadRequest:
		return slog.LevelDebug
	case status < http.StatusInternalServerError:
		return slog.LevelInfo
	case status == http.StatusServiceUnavailable:
		return slog.LevelWarn
	default:
		return slog.LevelError
	}
}

var plainID = regexp.MustCompile(`^[\w.:/=+-]{1,128}$`)

// requestID returns the caller's id if that is safe to repeat, or else a new one.
func requestID(r *http.Request) string {
	if id := r.Header.Get(requestIDHeader); id != "" && plainID.MatchString(id) {
		return id
	}
	return strconv.FormatUint(rand.Uint64(), 36)
}

// recoverPanic turns a panic into a 500 problem. The cause and the stack go to the log alone.
func recoverPanic(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if cause := recover(); cause != nil {
				writeProblem(w, r, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
		next.ServeHTTP(w, r)
	})
}
