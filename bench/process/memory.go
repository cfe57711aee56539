package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"

	"github.com/carom/carom/bench/measure"
)

// AllocatedBy returns the bytes that the server allocates during a trial, less those of asking it.
func (s *Server) AllocatedBy(try measure.Trial) (float64, error) {
	var totals [4]float64 // the first asking costs more than the others
	for i := range totals {
		var err error
		if i == len(totals)-1 {
			_, err = try()
		}
		if err == nil {
			totals[i], err = s.allocated()
		}
		if err != nil {
			return 0, err
		}
	}
	return (totals[3] - totals[2]) - (totals[2] - totals[1]), nil
}

var allocatedMetric = regexp.MustCompile(`(?m)^go_memstats_alloc_bytes_total (\S+)$`)

// allocated returns the bytes that the server has allocated since it started.
func (s *Server) allocated() (float64, error) {
	response, err := uncompressed.Get(s.URL("/metrics"))
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	metrics, err := io.ReadAll(response.Body)
	match := allocatedMetric.FindSubmatch(metrics)
	if match == nil {
		return 0, errors.Join(err, errors.New("the metrics do not count allocations"))
	}
	return strconv.ParseFloat(string(match[1]), 64)
}

// PeakMebibytes is the most memory that the server has held.
func (s *Server) PeakMebibytes() (int, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Cmd.Process.Pid))
	match := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return 0, errors.Join(err, errors.New("the server is gone"))
	}
	kibibytes, err := strconv.Atoi(string(match[1]))
	return kibibytes / 1024, err
}
