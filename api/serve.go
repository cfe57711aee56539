package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/carom/carom/service"
)

// operation is a method of the service.
type operation[Request, Answer any] func(*service.Service, context.Context, *Request) (*Answer, error)

// serve is the whole of a handler: read the body, work out the answer in its place, and send that.
// A request has a worker only in between, so a slow caller never holds one.
func serve[Request, Answer any](h *Handler, w http.ResponseWriter, r *http.Request, run operation[Request, Answer]) {
	buffer, ticket := newBuffer(), h.capacity.newTicket(r.Context())
	defer func() { recycle(buffer) }()
	defer ticket.release()

	upload := h.newUpload(w, r)
	if err := upload.readInto(buffer, ticket); err != nil {
		buffer = new(bytes.Buffer)
		ticket.release()
		upload.refuse(err)
		return
	}
	if err := work(h, ticket, buffer, run); err != nil {
		writeProblem(w, err)
		return
	}
	h.send(w, buffer.Bytes())
}

// work turns the request in a buffer into its answer. A few bytes can ask for seconds of work, so a
// small request is first tried within small limits, and waits for a worker only if it outgrows them.
func work[Request, Answer any](h *Handler, ticket *ticket, buffer *bytes.Buffer, run operation[Request, Answer]) error {
	lane := h.capacity.laneFor(buffer.Len())
	if err := ticket.enter(lane); err != nil {
		return err
	}
	defer ticket.leave()
	var request Request
	if err := decode(buffer.Bytes(), &request, &h.config.Limits); err != nil {
		return err
	}
	answer, err := run(lane.service, ticket.ctx, &request)
	if large := h.capacity.large; lane != large && outgrew(answer, err) {
		if err := ticket.enter(large); err != nil {
			return err
		}
		answer, err = run(large.service, ticket.ctx, &request)
	}
	if err := cmp.Or(err, ticket.ctx.Err()); err != nil {
		return err
	}
	h.metrics.countAnswer(answer)
	if err := encode(buffer, answer); err != nil {
		return err
	}
	if buffer.Len() > h.config.Limits.AnswerBytes {
		return h.config.Limits.AnswerTooLarge()
	}
	return ticket.hold(buffer.Len())
}

// outgrew reports whether a limit of the service cut an operation short.
func outgrew(answer any, err error) bool {
	if err != nil {
		refusal, ok := errors.AsType[*service.Error](err)
		return ok && refusal.Limit != ""
	}
	steps, ok := answer.(*service.StepAnswer)
	return ok && steps.Stopped == service.StopBudget
}
