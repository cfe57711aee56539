package api

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

// pipeListener accepts connections in memory, whose deadlines follow the clock of synctest.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error   { close(l); return nil }
func (l pipeListener) Addr() net.Addr { return &net.UnixAddr{} }

// sendRaw writes text to a server that has long deadlines of its own.
func sendRaw(t *testing.T, h *Handler, text string) net.Conn {
	t.Helper()
	listener, server := make(pipeListener), &http.Server{Handler: h, ReadTimeout: time.Minute, WriteTimeout: 2 * time.Minute}
	go func() { _ = server.Serve(listener) }()
	near, far := net.Pipe()
	listener <- far
	t.Cleanup(func() {
		_ = server.Close()
		time.Sleep(time.Second) // net/http lingers over a connection that it closes
	})
	if _, err := io.WriteString(near, text); err != nil {
		t.Fatal(err)
	}
	return near
}

// statusOf reads an answer to its end.
func statusOf(t *testing.T, conn net.Conn) int {
	t.Helper()
	answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	if _, err := io.Copy(io.Discard, answer.Body); err != nil {
		t.Fatal(err)
	}
	return answer.StatusCode
}

func TestARefusalIsSentHoweverLongTheWait(t *testing.T) {
	for _, content := range []string{"{}", ""} {
		synctest.Test(t, func(t *testing.T) {
			h := New(Config{QueueTimeout: time.Hour})
			h.capacity.small.free.TryAcquire(h.capacity.small.size)
			conn := sendRaw(t, h, fmt.Sprintf("POST /v1/detect HTTP/1.1\r\nHost: carom\r\nContent-Length: %d\r\n\r\n%s", len(content), content))
			if status := statusOf(t, conn); status != http.StatusServiceUnavailable {
				t.Errorf("%q got %d", content, status)
			}
		})
	}
}

func TestAStalledRequestEndsAtTheStallTimeoutOnEveryRoute(t *testing.T) {
	for route, want := range map[string]int{
		"POST /v1/detect": 408, "POST /nowhere": 404, "GET /nowhere": 404, "POST /healthz": 405, "PUT /v1/detect": 405, "BREW /": 405,
		"GET /healthz": 200, "GET /metrics": 200, "GET /": 200, "GET /openapi.json": 200, "GET /docs": 302, "OPTIONS /v1/detect": 200,
	} {
		for _, rest := range []string{"Content-Length: 9\r\n\r\n{", "Transfer-Encoding: chunked\r\n\r\n9\r\n{"} {
			t.Run(route, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					h, start := New(Config{CORSOrigins: []string{"*"}}), time.Now()
					conn := sendRaw(t, h, route+" HTTP/1.1\r\nHost: carom\r\nOrigin: null\r\nAccess-Control-Request-Method: POST\r\n"+rest)
					if status, took := statusOf(t, conn), time.Since(start); status != want || took.Round(time.Second) != h.config.StallTimeout {
						t.Errorf("got %d after %v, want %d after %v", status, took, want, h.config.StallTimeout)
					}
				})
			})
		}
	}
}

func TestAnUnreadAnswerEndsAtTheStallTimeoutOnEveryRoute(t *testing.T) {
	for _, path := range []string{"/", "/docs", "/openapi.json", "/metrics", "/healthz", "/nowhere"} {
		synctest.Test(t, func(t *testing.T) {
			h := New(Config{})
			conn := sendRaw(t, h, "GET "+path+" HTTP/1.1\r\nHost: carom\r\n\r\n")
			time.Sleep(h.config.StallTimeout + time.Second)
			if n, _ := conn.Read(make([]byte, 1)); n > 0 {
				t.Errorf("%s is still being sent", path)
			}
		})
	}
}
