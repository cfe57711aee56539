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

// limits tries to hurt a server with default flags and the slower kernels. It fails if one takes over 10 s or 1 GiB.
func limits() error {
	table("request", "answer", "time", "peak memory")
	return errors.Join(
		endureEach(jsonType, listOrdeals),
		endureEach(jsonType, worldOrdeals),
		endureEach(jsonType, jointOrdeals),
		endureEach(jsonType, tableOrdeals),
		endureEach(jsonType, batchOrdeals),
		endureEach(jsonType, queryOrdeals),
		endureEach(cborType, cborOrdeals),
		endure("small requests beside the 500 piles", 10*time.Second, 1024, besideBatch),
		endure("32 clients with 60 MiB each", time.Minute, 2048, stampede),
	)
}

func endureEach(mediaType string, ordeals []ordeal) error {
	var failures error
	for _, o := range ordeals {
		request := []byte(o.request())
		failures = errors.Join(failures, endure(o.name, 10*time.Second, 1024, func(s *server) (string, error) {
			var answer bytes.Buffer
			status, err := s.send(o.path, mediaType, request, &answer)
			if err == nil && status >= http.StatusInternalServerError {
				err = fmt.Errorf("status %d", status)
			}
			return strings.TrimSpace(fmt.Sprintf("%d %s", status, cause.Find(answer.Bytes()))), err
		}))
	}
	return failures
}

var cause = regexp.MustCompile(`--[a-z-]+|budget|depth|\d+ cells`)

func endure(name string, maxTime time.Duration, maxMebibytes int, attack func(*server) (string, error)) error {
	s, err := launch(append([]string{"prlimit", memoryCap}, withoutAVX2...), "carom")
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
		clients.Go(func() { statuses[i], errs[i] = s.send("/v1/resolve/batch", jsonType, request, io.Discard) })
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
