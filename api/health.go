package api

import (
	"net/http"

	"github.com/carom/carom/internal/problem"
)

// status is the answer of a probe.
type status struct {
	// Always ok.
	Status string `json:"status"`
}

// health serves the liveness probe.
//
//	@ID			health
//	@Summary	Is the process alive?
//	@Description	Answers 200 for as long as the server runs.
//	@Tags		operations
//	@Success	200	{object}	status	"It is alive."
//	@Router		/healthz [get]
func health(w http.ResponseWriter, r *http.Request) {
	writeJSON(w, r, http.StatusOK, jsonType, status{Status: "ok"})
}

// ready serves the readiness probe.
//
//	@ID			ready
//	@Summary	Should it get traffic?
//	@Description	Answers 200 until the server is told to stop. A busy server is still ready.
//	@Tags		operations
//	@Success	200	{object}	status	"It is ready."
//	@Failure	503	{object}	problem.Problem	"It is shutting down."
//	@Router		/readyz [get]
func (h *Handler) ready(w http.ResponseWriter, r *http.Request) {
	if h.draining.Load() {
		writeProblem(w, r, problem.New(problem.Unavailable, "the server is shutting down"))
		return
	}
	health(w, r)
}

// Drain makes /readyz fail and asks callers to close their connections. Requests are still served.
func (h *Handler) Drain() { h.draining.Store(true) }

func (h *Handler) closeWhenDraining(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if h.draining.Load() {
			w.Header().Set("Connection", "close")
		}
		next.ServeHTTP(w, r)
	})
}
