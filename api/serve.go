package api

import (
	"context"
	"net/http"

	"github.com/carom/carom/service"
)

// operation is a method of the service.
type operation[Request, Answer any] func(*service.Service, context.Context, *Request) (*Answer, error)

// serve is the whole of a handler: read, decode, run the operation, encode.
func serve[Request, Answer any](h *Handler, w http.ResponseWriter, r *http.Request, run operation[Request, Answer]) {
	buffer := newBuffer()
	defer recycle(buffer)
	if _, err := buffer.ReadFrom(http.MaxBytesReader(w, r.Body, h.config.MaxBodyBytes)); err != nil {
		writeProblem(w, readProblem(err))
		return
	}
	var request Request
	if err := decode(buffer.Bytes(), &request, &h.config.Limits); err != nil {
		writeProblem(w, err)
		return
	}
	answer, err := run(h.service, r.Context(), &request)
	if err != nil {
		writeProblem(w, err)
		return
	}
	writeJSON(w, http.StatusOK, jsonType, answer)
}
