package api

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/carom/carom/internal/problem"
)

const problemType = "application/problem+json"

func writeProblem(w http.ResponseWriter, r *http.Request, err error) {
	p := problem.Of(err)
	record := recordOf(r)
	record.err, record.limit = err, p.Limit()
	if p.Status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
		w.Header().Set("Connection", "close") // so that the retry can reach another replica
	}
	writeJSON(w, r, p.Status, problemType, p)
}

func (h *Handler) notFound(w http.ResponseWriter, r *http.Request) {
	h.refuseRoute(w, r, problem.New(problem.NotFound, "there is no route %.100q; /docs/ lists the routes", r.URL.Path))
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
	h.refuseRoute(w, r, problem.New(problem.MethodNotAllowed, "%s takes %s, not %.20s", r.URL.Path, allow, r.Method))
}

// refuseRoute answers a request that no route takes.
func (h *Handler) refuseRoute(w http.ResponseWriter, r *http.Request, p *problem.Problem) {
	if r.Method == http.MethodPost { // any other has been through discardUnlessPost
		h.newUpload(w, r).discard()
	}
	writeProblem(w, r, p)
}
