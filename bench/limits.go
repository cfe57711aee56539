package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	mebibyte = 1 << 20
	// memoryCap ends a server that runs away, before it harms the machine.
	memoryCap = "--data=4294967296"
)

func repeat(item string, count int) string { return strings.Repeat(item+",", count-1) + item }

// ordeal is a request that is meant to hurt.
type ordeal struct {
	name, path string
	request    func() string
}

func heap(fields, options string) func() string {
	return func() string {
		return `{"bodies":[` + repeat(`{"x":0,"y":0,"radius":1`+fields+`}`, 100_000) + `]` + options + `}`
	}
}

func bouncing(options string) func() string {
	return func() string {
		return `{"bodies":[{"x":2,"y":2,"radius":1,"vx":1}],"bounds":{"min_x":0,"min_y":0,"max_x":4,"max_y":4},` + options + `}`
	}
}

func longSteps(w *world, duration float64) func() string {
	return func() string {
		request := w.request(100_000)
		request.DT = duration
		return string(request.encode())
	}
}

var ordeals = []ordeal{
	{"a 70 MiB body", "/v1/resolve", func() string { return strings.Repeat(" ", 70*mebibyte) }},
	{"20 million empty items", "/v1/resolve/batch", func() string { return `{"pairs":[` + repeat("{}", 20_000_000) + `]}` }},
	{"nesting 5 million deep", "/v1/resolve", func() string { return strings.Repeat("[", 5_000_000) }},
	{"a heap of 100,000: contacts", "/v1/scene/contacts", heap("", "")},
	{"the heap, with masks that reject every pair", "/v1/scene/contacts", heap(`,"mask":0`, "")},
	{"the heap, stepped", "/v1/scene/step", heap("", `,"dt":1`)},
	{"the heap, masked and stepped", "/v1/scene/step", heap(`,"mask":0`, `,"dt":1`)},
	{"endless bouncing in one step", "/v1/scene/step", bouncing(`"dt":1e15,"event_types":[]`)},
	{"endless bouncing, with events", "/v1/scene/step", bouncing(`"dt":1000,"steps":100000`)},
	{"every frame of 90,000 bodies over 100,000 steps", "/v1/scene/step", func() string {
		request := gas(90_000, 5).request(100_000)
		request.FrameEvery, request.EventTypes = 1, nil
		return string(request.encode())
	}},
	{"100,000 steps of a gas of 100,000", "/v1/scene/step", func() string {
		return string(gas(100_000, 5).request(100_000).encode())
	}},
	{"100,000 steps of a pile", "/v1/scene/step", func() string {
		return string(pile(200, 10).request(100_000).encode())
	}},
	{"100,000 steps of a pile of 10,000", "/v1/scene/step", func() string {
		return string(pile(10_000, 126).request(100_000).encode())
	}},
	{"100,000 steps of a gas that damping stops", "/v1/scene/step", func() string {
		w := gas(1000, 5)
		w.damping = 50
		return string(w.request(100_000).encode())
	}},
	{"very long steps of a gas of 10,000", "/v1/scene/step", longSteps(gas(10_000, 5), 10)},
	{"very long steps of a pile of 1,000", "/v1/scene/step", longSteps(pile(1000, 40), 10)},
	{"one endless step of a pile of 1,000", "/v1/scene/step", longSteps(pile(1000, 40), 1e6)},
}

// limits tries to hurt a server with default flags. It fails if one takes over 10 s or 1 GiB.
func limits() error {
	table("request", "answer", "time", "peak memory")
	var failures error
	for _, o := range ordeals {
		request := []byte(o.request())
		failures = errors.Join(failures, endure(o.name, 10*time.Second, 1024, func(s *server) (string, error) {
			var answer bytes.Buffer
			status, err := s.send(o.path, request, &answer)
			if err == nil && status >= http.StatusInternalServerError {
				err = fmt.Errorf("status %d", status)
			}
			return strings.TrimSpace(fmt.Sprintf("%d %s", status, cause.Find(answer.Bytes()))), err
		}))
	}
	return errors.Join(failures, endure("32 clients with 60 MiB each", time.Minute, 2048, stampede))
}

var cause = regexp.MustCompile(`--[a-z-]+|budget|depth`)

func endure(name string, maxTime time.Duration, maxMebibytes int, attack func(*server) (string, error)) error {
	s, err := launch([]string{"prlimit", memoryCap}, "carom")
	if err != nil {
		return err
	}
	defer s.kill()
	start := time.Now()
	answer, err := attack(s)
	took := time.Since(start)
	peak, peakErr := s.peakMebibytes()
	row(name, answer, duration(took.Seconds()), fmt.Sprint(peak, " MiB"))
	if err = errors.Join(err, peakErr); err == nil && (took > maxTime || peak >= maxMebibytes || !s.alive()) {
		err = errors.New("too slow, too large or down")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (s *server) peakMebibytes() (int, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	match := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return 0, errors.Join(err, errors.New("the server is gone"))
	}
	kibibytes, err := strconv.Atoi(string(match[1]))
	return kibibytes / 1024, err
}

// stampede posts a valid batch of 60 MiB from 32 clients at once.
func stampede(s *server) (string, error) {
	body := `{"x":0.12345678901234567,"y":0.12345678901234567,"radius":1.2345678901234567,"vx":1.2345678901234567,"mass":1.2345678901234567,"id":"` + strings.Repeat("n", 128) + `"}`
	request := []byte(`{"pairs":[` + repeat(`{"a":`+body+`,"b":`+body+`}`, 100_000) + `]}`)
	request = append(request, bytes.Repeat([]byte(" "), 60*mebibyte-len(request))...)
	var clients sync.WaitGroup
	statuses, errs := make([]int, 32), make([]error, 32)
	for i := range statuses {
		clients.Go(func() { statuses[i], errs[i] = s.send("/v1/resolve/batch", request, io.Discard) })
	}
	clients.Wait()
	counts := map[int]int{}
	for _, status := range statuses {
		counts[status]++
	}
	served, refused := counts[http.StatusOK], counts[http.StatusServiceUnavailable]
	if served == 0 || served+refused != len(statuses) {
		errs = append(errs, fmt.Errorf("the statuses are %v", counts))
	}
	return fmt.Sprintf("%d × 200, %d × 503", served, refused), errors.Join(errs...)
}
