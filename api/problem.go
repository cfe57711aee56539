package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/carom/carom/api/cbor"
	"github.com/carom/carom/service"
)

const problemType = "application/problem+json"

// statusHungUp is what nginx logs for a caller that has gone.
const statusHungUp = 499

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

	limit string // the flag of the limit that caused it, if any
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
		p.Errors, p.limit = refusal.Fields, refusal.Limit
		return p
	}
	if malformed, ok := errors.AsType[*cbor.SyntaxError](err); ok {
		p := newProblem(http.StatusBadRequest, "%v", malformed)
		if malformed.Pointer != "" {
			p.Errors = []service.FieldError{{Pointer: malformed.Pointer, Detail: malformed.Detail}}
		}
		return p
	}
	if errors.Is(err, context.Canceled) {
		p := newProblem(statusHungUp, "the caller closed the connection before the answer was ready")
		p.Title = "Client Closed Request" // net/http has no name for it
		return p
	}
	return newProblem(http.StatusInternalServerError, "the server failed to answer this request")
}

// pastLimit returns a problem that the limit behind a flag caused.
func pastLimit(status int, flag, format string, args ...any) *problem {
	p := newProblem(status, "%s, or raise the server's --%s", fmt.Sprintf(format, args...), flag)
	p.limit = flag
	return p
}

func writeProblem(w http.ResponseWriter, r *http.Request, err error) {
	p := problemOf(err)
	record := recordOf(r)
	record.err, record.limit = err, p.limit
	if p.Status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
		w.Header().Set("Connection", "close") // so that the retry can reach another replica
	}
	writeJSON(w, r, p.Status, problemType, p)
}

func (h *Handler) notFound(w http.ResponseWriter, r *http.Request) {
	h.refuseRoute(w, r, newProblem(http.StatusNotFound, "there is no route %.100q; /docs/ lists the routes", r.URL.Path))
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
		h.notFound(w, r)
		return
	}
	w.Header().Set("Allow", allow)
	h.refuseRoute(w, r, newProblem(http.StatusMethodNotAllowed, "%s takes %s, not %.20s", r.URL.Path, allow, r.Method))
}

// refuseRoute answers a request that no route takes.
func (h *Handler) refuseRoute(w http.ResponseWriter, r *http.Request, p *problem) {
	if r.Method == http.MethodPost { // any other has been through discardUnlessPost
		h.newUpload(w, r).discard()
	}
	writeProblem(w, r, p)
}
