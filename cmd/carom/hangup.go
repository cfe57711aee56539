package main

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"sync"
	"time"
)

// A caller that has hung up looks just like one that has closed only its sending side and awaits
// the answer, and net/http cancels the request of either. Only a write tells them apart: the first
// resets the connection. So the bytes that every answer starts with are sent early, one at a time.
const (
	answerPrefix = "HTTP/1."
	// firstProbe lets most answers go out whole, before any probe. Each later wait is twice as long.
	firstProbe = 100 * time.Millisecond
)

// serveUntilHangUp is [http.Server.Serve], except that a request is cancelled only once its caller
// can no longer get the answer.
func serveUntilHangUp(server *http.Server, listener net.Listener) error {
	type key struct{}
	server.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, key{}, conn)
	}
	next := server.Handler
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn := r.Context().Value(key{}).(*probedConn)
		conn.beginRequest()
		ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
		defer cancel()
		stop := context.AfterFunc(r.Context(), func() {
			conn.awaitHangUp(ctx)
			cancel()
		})
		defer stop()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
	return server.Serve(probedListener{listener})
}

type probedListener struct{ net.Listener }

func (l probedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &probedConn{TCPConn: conn.(*net.TCPConn)}, nil
}

// probedConn is a connection that can send the start of an answer ahead of the rest.
type probedConn struct {
	*net.TCPConn

	mu        sync.Mutex
	ahead     int  // bytes of answerPrefix that were sent early
	answering bool // whether the server has begun the answer itself
}

func (c *probedConn) beginRequest() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.answering = false
}

// Write leaves out what was sent early.
func (c *probedConn) Write(part []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	skipped := min(c.ahead, len(part))
	c.ahead -= skipped
	c.answering = c.answering || !bytes.HasPrefix(part, []byte("HTTP/1.1 100 ")) // the answer follows a 100 Continue
	n, err := c.TCPConn.Write(part[skipped:])
	return skipped + n, err
}

// awaitHangUp returns once the caller is known to have gone, or ctx ends.
func (c *probedConn) awaitHangUp(ctx context.Context) {
	for wait := firstProbe; ; wait *= 2 {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		if err := c.probe(); err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			return
		}
	}
}

// probe sends one more byte of the answer early, if it can.
func (c *probedConn) probe() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.answering || c.ahead == len(answerPrefix) {
		return nil
	}
	n, err := c.TCPConn.Write([]byte{answerPrefix[c.ahead]})
	c.ahead += n
	return err
}
