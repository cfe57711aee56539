package main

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
)

// What is measured has the first core to itself, and the load comes from the second.
var (
	firstCore  = []string{"taskset", "--cpu-list", "0"}
	secondCore = []string{"taskset", "--cpu-list", "1"}
	bothCores  = []string{"taskset", "--cpu-list", "0,1"}
)

func command(prefix []string, args ...string) *exec.Cmd {
	all := slices.Concat(prefix, args)
	cmd := exec.Command(all[0], all[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	return cmd
}

// server is a child process that listens on loopback.
type server struct {
	cmd  *exec.Cmd
	addr string
}

func freeAddr() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// launch starts a program that takes --addr on a free port.
func launch(prefix []string, program string) (*server, error) {
	addr, err := freeAddr()
	if err != nil {
		return nil, err
	}
	return start(addr, command(prefix, program, "--addr", addr))
}

// start runs a command, and waits until it answers at addr.
func start(addr string, cmd *exec.Cmd) (*server, error) {
	s := &server{cmd: cmd, addr: addr}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	for range 250 {
		if s.alive() {
			return s, nil
		}
		time.Sleep(20 * time.Millisecond)
	}
	s.kill()
	return nil, fmt.Errorf("%v did not start", cmd.Args)
}

func (s *server) url(path string) string { return "http://" + s.addr + path }

func (s *server) alive() bool {
	response, err := client.Get(s.url("/healthz"))
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

// stop asks the server to end, and returns an error unless it exits with 0.
func (s *server) stop() error {
	if err := s.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	return s.cmd.Wait()
}

func (s *server) kill() {
	_ = s.cmd.Process.Kill() // it may have ended already
	_ = s.cmd.Wait()
}

var client = &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// uncompressed spares the server a compressor, which would count among its allocations.
var uncompressed = &http.Client{Timeout: time.Minute, Transport: &http.Transport{DisableCompression: true}}

const (
	jsonType = "application/json"
	cborType = "application/cbor"
)

// send posts a request, and copies the answer.
func (s *server) send(path, mediaType string, request []byte, answer io.Writer) (status int, err error) {
	response, err := client.Post(s.url(path), mediaType, bytes.NewReader(request))
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = io.Copy(answer, response.Body)
	return response.StatusCode, err
}

// posting is the trial of one request that must succeed. It leaves the answer in a buffer.
func (s *server) posting(path, mediaType string, request []byte, answer *bytes.Buffer) trial {
	return timed(func() error {
		answer.Reset()
		status, err := s.send(path, mediaType, request, answer)
		if err == nil && status != http.StatusOK {
			return fmt.Errorf("%s answered %.300s", path, answer)
		}
		return err
	})
}
