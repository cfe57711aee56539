package suites

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"

	"github.com/carom/carom/bench/measure"
)

// module prints how much a page downloads for each engine that runs in it.
func module() error {
	measure.Table("module", "size", "gzipped")
	for _, m := range []struct{ name, path string }{
		{"Carom", "../js/dist/carom.wasm"},
		{"Box2D", "peers/node_modules/box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe.wasm"},
		{"Rapier", "peers/node_modules/@dimforge/rapier2d-simd-compat/rapier_wasm2d_bg.wasm"},
	} {
		code, err := os.ReadFile(m.path)
		if err != nil {
			return err
		}
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		_, err = writer.Write(code)
		if err := errors.Join(err, writer.Close()); err != nil {
			return err
		}
		measure.Row(m.name, megabytes(len(code)), megabytes(packed.Len()))
	}
	return nil
}

func megabytes(size int) string { return fmt.Sprintf("%.2f MB", float64(size)/1e6) }
