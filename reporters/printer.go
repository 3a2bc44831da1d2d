package reporters

import (
	"bufio"
	"fmt"
	"io"
)

// printer buffers a report and keeps its first error for flush.
type printer struct {
	out *bufio.Writer
	err error
}

func newPrinter(w io.Writer) *printer { return &printer{out: bufio.NewWriter(w)} }

func (p *printer) printf(format string, args ...any) {
	if p.err == nil {
		_, p.err = fmt.Fprintf(p.out, format, args...)
	}
}

func (p *printer) flush() error {
	if p.err == nil {
		p.err = p.out.Flush()
	}
	return p.err
}
