package service_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/carom/carom/service"
)

func TestEveryFileNamesThisVersion(t *testing.T) {
	for file, pattern := range map[string]string{
		"Dockerfile":                           `org\.opencontainers\.image\.version="(.*)"`,
		"deploy/compose.yaml":                  `image: carom:?(\S*)`,
		"deploy/kubernetes/deployment.yaml":    `image: carom:?(\S*)`,
		"deploy/kubernetes/kustomization.yaml": `newTag: (\S*)`,
		"js/package.json":                      `"version": "(.*)"`,
		"docs/javascript.md":                   `carom-(\d.*)\.tgz`,
		"docs/operations.md":                   `docker build -t carom:?(\S*)`,
	} {
		text, err := os.ReadFile(filepath.Join("..", file))
		if err != nil {
			t.Fatal(err)
		}
		mentions := regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1)
		if len(mentions) == 0 {
			t.Errorf("%s names no version", file)
		}
		for _, mention := range mentions {
			if mention[1] != service.Version() {
				t.Errorf("%s has %q, want version %s", file, mention[0], service.Version())
			}
		}
	}
}

// Callers compare versions to know that they will get the same bits.
func TestNewPhysicsHasANewVersion(t *testing.T) {
	read := func(file string) []byte {
		text, err := os.ReadFile(filepath.Join("..", file))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	var released, present map[string]string
	if err := errors.Join(json.Unmarshal(read(".ci/released/hashes.json"), &released), json.Unmarshal(read("collision/scene/testdata/hashes.json"), &present)); err != nil {
		t.Fatal(err)
	}
	for name, hash := range released {
		if present[name] != hash && service.Version() == strings.TrimSpace(string(read(".ci/released/version"))) {
			t.Fatalf("the scene %q no longer has the bits of release %s; raise the version", name, service.Version())
		}
	}
}
