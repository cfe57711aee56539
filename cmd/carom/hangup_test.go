package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"
)

// dial sends text on a new connection to the server at a URL.
func dial(t *testing.T, url, text string) *net.TCPConn {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	if _, err := io.WriteString(conn, text); err != nil {
		t.Fatal(err)
	}
	return conn.(*net.TCPConn)
}

func rawPost(path, headers, content string) string {
	return fmt.Sprintf("POST %s HTTP/1.1\r\nHost: carom\r\n%sContent-Length: %d\r\n\r\n%s", path, headers, len(content), content)
}

// bouncing returns a step request whose work grows with dt.
func bouncing(dt string) string {
	return `{"bodies":[{"x":5,"y":5,"radius":1,"vx":1}],"bounds":{"min_x":0,"min_y":0,"max_x":10,"max_y":10},"event_types":[],"dt":` + dt + "}"
}

func TestAHalfClosedCallerGetsItsAnswers(t *testing.T) {
	url, _ := start(t)
	conn := dial(t, url, strings.Repeat(rawPost("/v1/scene/step", "", bouncing("4e5")), 2))
	_ = conn.CloseWrite()
	if answers, err := io.ReadAll(conn); strings.Count(string(answers), `"stopped":"done"`) != 2 {
		t.Errorf("got %q, %v", answers, err)
	}
}

func TestProbesLeaveASlowAnswerWhole(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	probed := make(chan struct{})
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		<-probed
		_, _ = fmt.Fprint(w, "cancelled: ", r.Context().Err() != nil)
	})}
	defer server.Close()
	go func() { _ = serveUntilHangUp(server, listener) }()

	conn := dial(t, listener.Addr().String(), rawPost("/", "", ""))
	_ = conn.CloseWrite()
	reader := bufio.NewReader(conn)
	_, _ = reader.Peek(2)
	close(probed)
	if answer, err := io.ReadAll(reader); !strings.HasPrefix(string(answer), "HTTP/1.1 200 OK\r\n") || !strings.HasSuffix(string(answer), "cancelled: false") {
		t.Errorf("got %q, %v", answer, err)
	}
}

func TestWorkStopsWhenTheCallerHangsUp(t *testing.T) {
	for headers, interim := range map[string]string{"": "", "Expect: 100-continue\r\n": "HTTP/1.1 100 Continue\r\n\r\n"} {
		url, _ := start(t, "--max-work=1000000000000000000")
		conn := dial(t, url, rawPost("/v1/scene/step", headers, bouncing("1e15")))
		_, _ = io.ReadFull(conn, make([]byte, len(interim)))
		_ = conn.Close()
		for metrics, deadline := "", time.Now().Add(time.Minute); !strings.Contains(metrics, `status="499"} 1`); time.Sleep(10 * time.Millisecond) {
			if _, metrics = call(t, http.MethodGet, url+"/metrics", ""); time.Now().After(deadline) {
				t.Fatalf("with %q the work went on", headers)
			}
		}
	}
}
