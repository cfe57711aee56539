// Package process starts the programs that are measured, on chosen cores, and calls the servers among them.
package process

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/carom/carom/bench/measure"
)

// What is measured has the first core to itself, and the load comes from the second.
var (
	FirstCore  = []string{"taskset", "--cpu-list", "0"}
	SecondCore = []string{"taskset", "--cpu-list", "1"}
	BothCores  = []string{"taskset", "--cpu-list", "0,1"}
)

// Command returns a command that ends when the benchmark does. Its prefix, such as [FirstCore], may be nil.
func Command(prefix []string, args ...string) *exec.Cmd {
	all := slices.Concat(prefix, args)
	cmd := exec.Command(all[0], all[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	return cmd
}

// Server is a child process that listens on loopback.
type Server struct {
	Cmd  *exec.Cmd
	Addr string
}

// FreeAddr returns an address on loopback at which nothing listens.
func FreeAddr() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// Launch starts a program that takes --addr on a free port.
func Launch(prefix []string, program string) (*Server, error) {
	addr, err := FreeAddr()
	if err != nil {
		return nil, err
	}
	return Start(addr, Command(prefix, program, "--addr", addr))
}

// Start runs a command, and waits until it answers at addr.
func Start(addr string, cmd *exec.Cmd) (*Server, error) {
	s := &Server{Cmd: cmd, Addr: addr}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	for range 250 {
		if s.Alive() {
			return s, nil
		}
		time.Sleep(20 * time.Millisecond)
	}
	s.Kill()
	return nil, fmt.Errorf("%v did not start", cmd.Args)
}

// URL returns that of a route.
func (s *Server) URL(path string) string { return "http://" + s.Addr + path }

// Alive reports whether the server passes its health check.
func (s *Server) Alive() bool {
	response, err := client.Get(s.URL("/healthz"))
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

// Stop asks the server to end, and returns an error unless it exits with 0.
func (s *Server) Stop() error {
	if err := s.Cmd.Process.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	return s.Cmd.Wait()
}

// Kill ends the server at once.
func (s *Server) Kill() {
	_ = s.Cmd.Process.Kill() // it may have ended already
	_ = s.Cmd.Wait()
}

var client = &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// uncompressed spares the server a compressor, which would count among its allocations.
var uncompressed = &http.Client{Timeout: time.Minute, Transport: &http.Transport{DisableCompression: true}}

// The routes that several suites call.
const (
	StepPath      = "/v1/scene/step"
	StepBatchPath = "/v1/scene/step/batch"
	QueryPath     = "/v1/scene/query"
)

// The media types.
const (
	JSON = "application/json"
	CBOR = "application/cbor"
)

// Send posts a request, and copies the answer.
func (s *Server) Send(path, mediaType string, request []byte, answer io.Writer) (status int, err error) {
	response, err := client.Post(s.URL(path), mediaType, bytes.NewReader(request))
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = io.Copy(answer, response.Body)
	return response.StatusCode, err
}

// Posting is the trial of one request that must succeed. It leaves the answer in a buffer.
func (s *Server) Posting(path, mediaType string, request []byte, answer *bytes.Buffer) measure.Trial {
	return measure.Timed(func() error {
		answer.Reset()
		status, err := s.Send(path, mediaType, request, answer)
		if err == nil && status != http.StatusOK {
			return fmt.Errorf("%s answered %.300s", path, answer)
		}
		return err
	})
}
