package api

import (
	"net/http"
	"reflect"
	"strings"
	"testing"
)

func TestTheZeroConfigServesWithTheDefaults(t *testing.T) {
	h := New(Config{})
	w := call(h, http.MethodPost, "/v1/scene/step", "", `{"bodies":[{"x":0,"y":0,"radius":1,"vx":3}],"dt":2}`)
	if w.Code != http.StatusOK || !strings.Contains(w.Body.String(), `"x":6,`) {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
	if want := DefaultConfig(); !reflect.DeepEqual(h.config, want) {
		t.Errorf("got %+v, want %+v", h.config, want)
	}
}

func TestOnlyTheQueueTimeoutMayBeNegative(t *testing.T) {
	want := DefaultConfig()
	want.QueueTimeout = -1
	if got := New(Config{Workers: -1, MaxBytesInFlight: -1, QueueTimeout: -1}).config; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
