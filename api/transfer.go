package api

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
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

// step moves some bytes of a transfer that holds so many, under the deadline.
func (p *pace) step(held int, setDeadline func(time.Time) error, move func() (int, error)) (int, error) {
	deadline := time.Now().Add(p.slack)
	_ = setDeadline(deadline) // it fails where there is no connection to stall
	n, err := move()
	earned := time.Duration(n) * time.Second / time.Duration(max(slowestRate, held/longestHold))
	p.slack = min(p.most, time.Until(deadline)+earned)
	return n, err
}

func (h *Handler) newPace() pace {
	return pace{slack: h.config.StallTimeout, most: h.config.StallTimeout}
}

// send writes a successful answer.
func (h *Handler) send(w http.ResponseWriter, mediaType string, answer []byte) {
	w.Header().Add("Vary", "Accept")
	writeHeader(w, http.StatusOK, mediaType, len(answer))
	pace, connection := h.newPace(), http.NewResponseController(w)
	for part := range slices.Chunk(answer, 4*slowestRate) {
		if _, err := pace.step(len(answer), connection.SetWriteDeadline, func() (int, error) { return w.Write(part) }); err != nil {
			return // a caller that has gone cannot be told
		}
	}
}

// upload is a request's body, which takes its share of the capacity as it arrives.
type upload struct {
	w        http.ResponseWriter
	r        *http.Request
	pace     pace
	limit    int64
	received int
	ticket   *ticket // nil once the rest is only being discarded
}

func (h *Handler) newUpload(w http.ResponseWriter, r *http.Request) *upload {
	return &upload{w: w, r: r, pace: h.newPace(), limit: h.config.MaxBodyBytes}
}

func (u *upload) readInto(buffer *bytes.Buffer, ticket *ticket) error {
	if u.r.ContentLength > u.limit {
		return u.tooLarge()
	}
	u.ticket = ticket
	_, err := buffer.ReadFrom(u)
	return err
}

// Read fails with a problem.
func (u *upload) Read(part []byte) (int, error) {
	n, err := u.pace.step(u.received, http.NewResponseController(u.w).SetReadDeadline, func() (int, error) { return u.r.Body.Read(part) })
	u.received += n
	recordOf(u.r).received = u.received
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return n, pastLimit(http.StatusRequestTimeout, "stall-timeout", "the body arrived too slowly; send it faster")
	case err != nil && !errors.Is(err, io.EOF):
		return n, newProblem(http.StatusBadRequest, "the body did not arrive whole")
	case u.ticket == nil:
		return n, err
	case int64(u.received) > u.limit:
		return n, u.tooLarge()
	}
	if busy := u.ticket.hold(u.received); busy != nil {
		return n, busy
	}
	return n, err
}

func (u *upload) tooLarge() error {
	return pastLimit(http.StatusRequestEntityTooLarge, "max-body-bytes", "the body is over the limit of %d bytes; send less", u.limit)
}

// refuse answers before the body has been read. Most clients look at the answer only once they have
// sent it all, and would see a broken connection instead, so a fair amount is read and discarded.
func (u *upload) refuse(err error) {
	if waiting := u.received == 0 && u.r.Header.Get("Expect") != ""; !waiting {
		u.ticket = nil
		_, _ = io.CopyN(io.Discard, u, 2*max(u.limit, 64<<20)) // however it ends, the answer is the same
	}
	writeProblem(u.w, u.r, err)
}
