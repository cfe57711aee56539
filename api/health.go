package api

import "net/http"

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
func health(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, jsonType, status{Status: "ok"})
}
