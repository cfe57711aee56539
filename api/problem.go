package api

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/carom/carom/service"
)

const problemType = "application/problem+json"

// problem is an error as RFC 9457 lays it out.
type problem struct {
	// Always about:blank: the status says what kind of problem it is.
	Type string `json:"type"`
	// The name of the status.
	Title string `json:"title"`
	// The HTTP status.
	Status int `json:"status"`
	// What went wrong, and how to fix it.
	Detail string `json:"detail"`
	// The fields at fault, at most 20.
	Errors []service.FieldError `json:"errors,omitzero"`
}

func newProblem(status int, format string, args ...any) *problem {
	detail := strings.ToValidUTF8(fmt.Sprintf(format, args...), "\uFFFD")
	return &problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: detail}
}

func (p *problem) Error() string { return p.Detail }

// problemOf gives any error its status. What is not a refusal is a fault of ours.
func problemOf(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if refusal, ok := errors.AsType[*service.Error](err); ok {
		p := newProblem(http.StatusUnprocessableEntity, "%v", refusal)
		p.Errors = refusal.Fields
		return p
	}
	return newProblem(http.StatusInternalServerError, "the server failed to answer this request")
}

func writeProblem(w http.ResponseWriter, err error) {
	p := problemOf(err)
	writeJSON(w, p.Status, problemType, p)
}

// readProblem explains why a request's body could not be read.
func readProblem(err error) *problem {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return newProblem(http.StatusRequestEntityTooLarge,
			"the body is over the limit of %d bytes; send less, or raise --max-body-bytes", tooLarge.Limit)
	}
	return newProblem(http.StatusBadRequest, "the body did not arrive whole")
}

func notFound(w http.ResponseWriter, r *http.Request) {
	writeProblem(w, newProblem(http.StatusNotFound, "there is no route %.100q; /docs/ lists the routes", r.URL.Path))
}

// methodNotAllowed works out the Allow header, which chi sets only in its own plain-text handler.
func (h *Handler) methodNotAllowed(w http.ResponseWriter, r *http.Request) {
	var allow string
	switch {
	case h.router.Match(chi.NewRouteContext(), http.MethodPost, r.URL.Path):
		allow = "POST"
	case h.router.Match(chi.NewRouteContext(), http.MethodGet, r.URL.Path):
		allow = "GET, HEAD"
	default: // chi comes here for a method that it does not know, whatever the path
		notFound(w, r)
		return
	}
	w.Header().Set("Allow", allow)
	writeProblem(w, newProblem(http.StatusMethodNotAllowed, "%s takes %s, not %.20s", r.URL.Path, allow, r.Method))
}
