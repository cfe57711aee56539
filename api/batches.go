package api

import (
	"net/http"

	"github.com/carom/carom/service"
)

// detectBatch serves detect for many pairs.
//
//	@ID			detectBatch
//	@Summary	Which of these pairs collide?
//	@Description	Each result is what its pair would get from /v1/detect.
//	@Tags		batches
//	@Param		request	body		service.Batch[service.PairRequest]	true	"The pairs."
//	@Success	200		{object}	service.Results[service.DetectAnswer]	"One result for each pair."
//	@Router		/v1/detect/batch [post]
func (h *Handler) detectBatch(w http.ResponseWriter, r *http.Request) {
	serve(h, w, r, (*service.Service).DetectBatch)
}

// contactBatch serves contact for many pairs.
//
//	@ID			contactBatch
//	@Summary	Measure many pairs
//	@Description	Each result is what its pair would get from /v1/contact.
//	@Tags		batches
//	@Param		request	body		service.Batch[service.PairRequest]	true	"The pairs."
//	@Success	200		{object}	service.Results[service.ContactAnswer]	"One result for each pair."
//	@Router		/v1/contact/batch [post]
func (h *Handler) contactBatch(w http.ResponseWriter, r *http.Request) {
	serve(h, w, r, (*service.Service).ContactBatch)
}

// resolveBatch serves resolve for many pairs.
//
//	@ID			resolveBatch
//	@Summary	Separate and bounce many pairs
//	@Description	Each result is what its pair would get from /v1/resolve.
//	@Tags		batches
//	@Param		request	body		service.Batch[service.ResolveRequest]	true	"The pairs."
//	@Success	200		{object}	service.Results[service.ResolveAnswer]	"One result for each pair."
//	@Router		/v1/resolve/batch [post]
func (h *Handler) resolveBatch(w http.ResponseWriter, r *http.Request) {
	serve(h, w, r, (*service.Service).ResolveBatch)
}

// timeOfImpactBatch serves timeOfImpact for many pairs.
//
//	@ID			timeOfImpactBatch
//	@Summary	When will each pair hit?
//	@Description	Each result is what its pair would get from /v1/time-of-impact.
//	@Tags		batches
//	@Param		request	body		service.Batch[service.TimeOfImpactRequest]	true	"The pairs."
//	@Success	200		{object}	service.Results[service.TimeOfImpactAnswer]	"One result for each pair."
//	@Router		/v1/time-of-impact/batch [post]
func (h *Handler) timeOfImpactBatch(w http.ResponseWriter, r *http.Request) {
	serve(h, w, r, (*service.Service).TimeOfImpactBatch)
}
