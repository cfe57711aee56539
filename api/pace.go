package api

import (
	"net/http"
	"slices"
	"time"
)

// pace is the deadline of a transfer. Each byte that moves puts it off a little, but never further
// than the stall timeout, so a caller can neither stop nor trickle while it holds memory.
type pace struct {
	slack, most time.Duration
}

const (
	slowestRate = 32 << 10 // bytes in a second
	// longestHold is the seconds in which a caller must be able to move as much as it holds.
	longestHold = 60
)

func (h *Handler) newPace() pace {
	return pace{slack: h.config.StallTimeout, most: h.config.StallTimeout}
}

// step moves some bytes of a transfer that holds so many, under the deadline.
func (p *pace) step(held int, setDeadline func(time.Time) error, move func() (int, error)) (int, error) {
	deadline := time.Now().Add(p.slack)
	_ = setDeadline(deadline) // it fails where there is no connection to stall
	n, err := move()
	earned := time.Duration(n) * time.Second / time.Duration(max(slowestRate, held/longestHold))
	p.slack = min(p.most, time.Until(deadline)+earned)
	return n, err
}

// keepPace puts every answer under the stall timeout, in place of the server's own deadline.
func (h *Handler) keepPace(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(&download{ResponseWriter: w, pace: h.newPace()}, r)
		// For what net/http still has in its buffer, which may be just the header.
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(h.config.StallTimeout))
	})
}

// download is a ResponseWriter that keeps a pace. Its time runs only while it writes, so an answer
// is sent however long the request took.
type download struct {
	http.ResponseWriter
	pace pace
}

func (d *download) Write(answer []byte) (sent int, err error) {
	connection := http.NewResponseController(d.ResponseWriter)
	for part := range slices.Chunk(answer, 4*slowestRate) {
		n, err := d.pace.step(len(answer), connection.SetWriteDeadline, func() (int, error) { return d.ResponseWriter.Write(part) })
		if sent += n; err != nil {
			return sent, err
		}
	}
	return sent, nil
}

// Unwrap is for [http.ResponseController].
func (d *download) Unwrap() http.ResponseWriter { return d.ResponseWriter }
