package api

import (
	"context"
	"io"
	"net/http"
	"strconv"

	json "github.com/goccy/go-json/v2"
)

const jsonType = "application/json"

// serve is the whole of a handler: read, decode, run the operation, encode.
func serve[Request, Answer any](h *Handler, w http.ResponseWriter, r *http.Request, operation func(context.Context, *Request) (*Answer, error)) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, h.config.MaxBodyBytes))
	if err != nil {
		writeProblem(w, readProblem(err))
		return
	}
	var request Request
	if err := decode(body, &request); err != nil {
		writeProblem(w, err)
		return
	}
	answer, err := operation(r.Context(), &request)
	if err != nil {
		writeProblem(w, err)
		return
	}
	writeJSON(w, http.StatusOK, jsonType, answer)
}

func writeJSON(w http.ResponseWriter, status int, contentType string, value any) {
	body, err := json.Marshal(value)
	if err != nil {
		writeProblem(w, err)
		return
	}
	body = append(body, '\n')
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // a caller that has gone cannot be told
}
