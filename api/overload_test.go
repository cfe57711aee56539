package api_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/carom/carom/api"
)

// await polls the metrics until they hold a line.
func await(t *testing.T, h http.Handler, line string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !strings.Contains(get(h, "/metrics").Body.String(), "\ncarom_"+line+"\n"); {
		if time.Now().After(deadline) {
			t.Fatalf("the metrics never showed %s", line)
		}
		time.Sleep(2 * time.Millisecond)
	}
}

var mebibyte = cleanPair + strings.Repeat(" ", 1<<20-len(cleanPair))

func TestSmallRequestsPassLargeOnes(t *testing.T) {
	h := configured(func(c *api.Config) { c.Workers, c.QueueTimeout, c.Limits.Work = 1, time.Millisecond, 1<<60 })
	ctx, hangUp := context.WithCancel(t.Context())
	go send(h, newPost("/v1/scene/step", bouncer(`"dt":1e15,"event_types":[]`)).WithContext(ctx))
	await(t, h, `work_in_flight{lane="large"} 1`)

	busy := send(h, newPost("/v1/detect", mebibyte))
	conforms(t, "/v1/detect", busy)
	if busy.Code != http.StatusServiceUnavailable || busy.Header().Get("Retry-After") == "" {
		t.Errorf("a large request got %d with %v", busy.Code, busy.Header())
	}
	post(t, h, "/v1/scene/step", bouncer(`"dt":10`), http.StatusOK)
	holds(t, get(h, "/readyz").Body.String(), `{"status":"ok"}`)
	await(t, h, `refusals_total{limit="workers"} 1`)

	hangUp()
	await(t, h, `requests_total{route="/v1/scene/step",status="499"} 1`)
	post(t, h, "/v1/detect", mebibyte, http.StatusOK)
	await(t, h, "bytes_in_flight 0")
}

func TestOnlyBytesThatHaveArrivedTakeCapacity(t *testing.T) {
	h := configured(func(c *api.Config) { c.MaxBytesInFlight, c.QueueTimeout = 1<<20, time.Millisecond })
	body, sender := io.Pipe()
	slow := httptest.NewRequest(http.MethodPost, "/v1/detect", body)
	slow.ContentLength = 60 << 20
	go send(h, slow)
	_, _ = io.WriteString(sender, "{")
	post(t, h, "/v1/detect", mebibyte, http.StatusOK)

	_, _ = io.WriteString(sender, strings.Repeat(" ", 1<<20))
	await(t, h, "bytes_in_flight 786433") // all but the first 256 KiB
	mentions(t, post(t, h, "/v1/detect", mebibyte, http.StatusServiceUnavailable), "--max-bytes-in-flight")
	post(t, h, "/v1/detect", cleanPair, http.StatusOK)

	_ = sender.Close()
	await(t, h, "bytes_in_flight 0")
}

// slowReader runs a function while an answer is on its way.
type slowReader struct {
	*httptest.ResponseRecorder
	meanwhile func()
}

func (r slowReader) Write(part []byte) (int, error) {
	r.meanwhile()
	return r.ResponseRecorder.Write(part)
}

func TestALargeAnswerTakesCapacityUntilItIsSent(t *testing.T) {
	h := api.New(api.Config{MaxBytesInFlight: 1000})
	w := slowReader{httptest.NewRecorder(), func() { mentions(t, get(h, "/metrics").Body.String(), "\ncarom_bytes_in_flight 1000\n") }}
	h.ServeHTTP(w, newPost("/v1/scene/step", bouncer(`"dt":6000`))) // 3,000 events of over 100 bytes
	holds(t, w.Body.String(), `{"impacts":3000}`)
	await(t, h, "bytes_in_flight 0")
}

func TestDrainingClosesConnections(t *testing.T) {
	h := api.New(api.Config{})
	before := get(h, "/healthz").Header().Get("Connection")
	h.Drain()
	if after := get(h, "/healthz").Header().Get("Connection"); before != "" || after != "close" {
		t.Errorf("Connection was %q, and then %q", before, after)
	}
}

// dial opens a connection to a real server, and sends the head of a request.
func dial(t *testing.T, h http.Handler, path string, length int) net.Conn {
	t.Helper()
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	_, _ = fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: carom\r\nContent-Length: %d\r\n\r\n", path, length)
	return conn
}

func TestACallerThatTricklesIsCutOff(t *testing.T) {
	h := configured(func(c *api.Config) { c.StallTimeout = 200 * time.Millisecond })
	conn := dial(t, h, "/v1/detect", 2<<20)
	go func() {
		for _, err := io.WriteString(conn, mebibyte); err == nil; _, err = io.WriteString(conn, " ") {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	if status, err := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(status, "408") {
		t.Errorf("got %q, %v", status, err)
	}
	await(t, h, "bytes_in_flight 0")
}

func TestACallerThatDoesNotReadIsCutOff(t *testing.T) {
	h := configured(func(c *api.Config) { c.StallTimeout = 200 * time.Millisecond })
	request := bouncer(`"dt":3e5`) // more events than the sockets' buffers hold
	_, _ = io.WriteString(dial(t, h, "/v1/scene/step", len(request)), request)
	await(t, h, `requests_total{route="/v1/scene/step",status="200"} 1`)
	await(t, h, "bytes_in_flight 0")
}
