package suites

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/carom/carom/bench/measure"
	"github.com/carom/carom/bench/process"
	"github.com/carom/carom/bench/worlds"
)

const restarts = 6

// restart stops and starts two replicas in turn, behind nginx as deploy/ sets it up, under steady
// load. It fails if a request does.
func restart() error {
	var replicas [2]*process.Server
	for i := range replicas {
		s, err := process.Launch(nil, "carom")
		if err != nil {
			return err
		}
		replicas[i] = s
		defer func() { replicas[i].Kill() }()
	}
	folder, err := os.MkdirTemp("", "carom")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	proxy, err := startProxy(folder, replicas[0].Addr, replicas[1].Addr)
	if err != nil {
		return err
	}
	defer func() { _ = proxy.Stop() }() // a kill would orphan its workers

	ctx, stopLoad := context.WithTimeout(context.Background(), time.Minute)
	defer stopLoad()
	var clients sync.WaitGroup
	var served, failed atomic.Int64
	for i := range 8 {
		request := worlds.Gas(10+100*i, 5).Request(60).Encode()
		clients.Go(func() {
			for ctx.Err() == nil {
				if status, err := proxy.Send("/v1/scene/step", process.JSON, request, io.Discard); err == nil && status == http.StatusOK {
					served.Add(1)
				} else {
					failed.Add(1)
				}
			}
		})
	}
	for turn := range restarts {
		time.Sleep(2 * time.Second)
		old := replicas[turn%2]
		if err := old.Stop(); err != nil {
			return fmt.Errorf("a replica did not exit with 0: %w", err)
		}
		fresh, err := process.Start(old.Addr, process.Command(nil, old.Cmd.Args...))
		if err != nil {
			return err
		}
		replicas[turn%2] = fresh
	}
	stopLoad()
	clients.Wait()
	measure.Table("restarts", "requests served", "failed")
	measure.Row(fmt.Sprint(restarts), fmt.Sprint(served.Load()), fmt.Sprint(failed.Load()))
	if failed.Load() > 0 || served.Load() == 0 {
		return errors.New("requests failed")
	}
	return nil
}

func startProxy(folder, first, second string) (*process.Server, error) {
	config, err := os.ReadFile("../deploy/nginx.conf")
	if err != nil {
		return nil, err
	}
	addr, err := process.FreeAddr()
	if err != nil {
		return nil, err
	}
	text := regexp.MustCompile(`server carom:8080(.*;)`).ReplaceAllString(string(config), "server "+first+"$1 server "+second+"$1")
	text = strings.Replace(text, "listen 8080;", "listen "+addr+";", 1)
	path := filepath.Join(folder, "nginx.conf")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return nil, err
	}
	// Only root can name a user, and it must: the group that some builds default to does not exist.
	settings := "daemon off; pid " + path + ".pid; user root;"
	return process.Start(addr, process.Command(nil, "nginx", "-e", "stderr", "-c", path, "-g", settings))
}
