package api_test

import (
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/carom/carom/api"
	"github.com/carom/carom/service"
)

func configured(change func(*api.Config)) *api.Handler {
	config := api.DefaultConfig()
	change(&config)
	return api.New(config)
}

const ball = `{"x":0,"y":0,"radius":1}`

func TestEachLimitNamesItsFlag(t *testing.T) {
	h := configured(func(c *api.Config) {
		c.Limits = service.Limits{Items: 100, Steps: 1000, Results: 20, FrameNumbers: 10, AnswerBytes: 5000, Work: 50_000}
	})
	named := `{"x":0,"y":0,"radius":1,"id":"` + strings.Repeat(`\u0001`, 128) + `"}`
	runRefusals(t, h, []refusal{
		{"pairs", "/v1/detect/batch", `{"pairs":` + list(cleanPair, 101) + `}`, "/pairs", "--max-items"},
		{"walls", "/v1/scene/step", `{"bodies":[],"walls":` + list("{}", 101) + `}`, "/walls", "--max-items"},
		{"far too many casts", "/v1/scene/cast", `{"casts":` + list("null", 1000) + `}`, "/casts", "--max-items"},
		{"steps", "/v1/scene/step", bouncer(`"dt":1,"steps":1001`), "/steps", "--max-steps"},
		{"contacts", "/v1/scene/contacts", `{"bodies":` + list(ball, 7) + `}`, "/bodies", "--max-results"},
		{"events", "/v1/scene/step", bouncer(`"dt":100`), "", "--max-answer-bytes"},
		{"frames", "/v1/scene/step", `{"dt":1,"frame_every":1,"bodies":` + list(ball, 6) + `}`, "/frame_every", "--max-frame-numbers"},
		{"ids", "/v1/scene/contacts", `{"bodies":` + list(named, 4) + `}`, "", "--max-answer-bytes"},
		{"a batch's answer", "/v1/resolve/batch", `{"pairs":` + list(cleanPair, 50) + `}`, "", "--max-answer-bytes"},
		{"a heap that masks part", "/v1/scene/contacts", `{"bodies":` + list(`{"x":0,"y":0,"radius":1,"mask":0}`, 100) + `,"walls":` +
			list(`{"x1":0,"y1":0,"x2":0,"y2":0}`, 100) + `}`, "/bodies", "--max-work"},
		{"endless bouncing", "/v1/scene/step", bouncer(`"dt":1e9,"event_types":[]`), "/dt", "--max-work"},
	})
	holds(t, post(t, h, "/v1/scene/step", bouncer(`"dt":1,"steps":99,"frame_every":2`), http.StatusOK), `{"stopped":"budget","steps":10}`)
}

func TestARequestMayReachALimit(t *testing.T) {
	h := api.New(api.Config{Limits: service.Limits{Items: 2, Steps: 3}})
	holds(t, post(t, h, "/v1/scene/step", bouncer(`"dt":1,"steps":3`), http.StatusOK), `{"stopped":"done","steps":3}`)
	holds(t, post(t, h, "/v1/detect/batch", `{"pairs":`+list(cleanPair, 2)+`}`, http.StatusOK), `{"results":[{},{}]}`)
}

func TestStepsStopBeforeTheAnswerIsTooLarge(t *testing.T) {
	h := api.New(api.Config{Limits: service.Limits{AnswerBytes: 10_000}})
	id := `"id":"` + strings.Repeat(`\u0001`, 128) + `"`
	rally := func(ball, wall string) string {
		return `{"bodies":[{"x":2,"y":2,"radius":1,"vx":1,` + ball + `}],"dt":2,"steps":1000,
			"walls":[{"x1":0,"y1":0,"x2":0,"y2":4,` + wall + `},{"x1":4,"y1":0,"x2":4,"y2":4,` + wall + `}]}`
	}
	runs := map[string]string{
		"frames":      bouncer(`"dt":1,"steps":1000,"frame_every":1,"event_types":[]`),
		"a body's id": rally(id, `"id":null`),
		"walls' ids":  rally(`"id":null`, id),
	}
	for name, request := range runs {
		t.Run(name, func(t *testing.T) {
			holds(t, post(t, h, "/v1/scene/step", request, http.StatusOK), `{"stopped":"budget"}`)
		})
	}
}

func TestASmallRequestMayNeedALongAnswer(t *testing.T) {
	// The small lane has room for the events of the first ten steps.
	w := send(handler, newPost("/v1/scene/step", bouncer(`"dt":2000,"steps":12`)))
	holds(t, w.Body.String(), `{"stopped":"done","impacts":12000}`)
}

func TestASmallRequestMayNeedMuchWork(t *testing.T) {
	holds(t, post(t, handler, "/v1/scene/step", bouncer(`"dt":2e5,"steps":2,"event_types":[]`), http.StatusOK), `{"stopped":"done","impacts":200000}`)
}

func TestALongListIsCutOffBeforeItTakesMemory(t *testing.T) {
	body := `{"bodies":` + list("{}", 2_000_000) + `}`
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	w := send(handler, newPost("/v1/scene/contacts", body))
	runtime.ReadMemStats(&after)
	mentions(t, w.Body.String(), "--max-items")
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 16*uint64(len(body)) { // decoded, it would take 40 times
		t.Errorf("a body of %d bytes took %d", len(body), taken)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, opening := range []string{"[", `{"a":`} {
		mentions(t, post(t, handler, "/v1/resolve", strings.Repeat(opening, 500_000), http.StatusBadRequest), "depth")
	}
}

func TestABodyOverTheLimit(t *testing.T) {
	h := configured(func(c *api.Config) { c.MaxBodyBytes = int64(len(cleanPair)) })
	post(t, h, "/v1/detect", cleanPair, http.StatusOK)
	for _, length := range []int64{int64(len(cleanPair)) + 1, -1} { // declared, or chunked
		r := newPost("/v1/detect", cleanPair+" ")
		r.ContentLength = length
		w := send(h, r)
		conforms(t, "/v1/detect", w)
		holds(t, w.Body.String(), fmt.Sprintf(`{"status":%d}`, http.StatusRequestEntityTooLarge))
		if unread, _ := io.ReadAll(r.Body); len(unread) > 0 {
			t.Error("a caller that is still sending would miss the answer")
		}
	}
}
