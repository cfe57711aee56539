package api

import (
	"bytes"
	"sync"
)

// maxPooled is the largest buffer worth keeping. One huge request must not pin its memory.
const maxPooled = 16 << 20

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func newBuffer() *bytes.Buffer { return buffers.Get().(*bytes.Buffer) }

func recycle(buffer *bytes.Buffer) {
	if buffer.Cap() <= maxPooled {
		buffer.Reset()
		buffers.Put(buffer)
	}
}
