package reporters

import (
	"bufio"
	"fmt"
	"io"
)

// printer buffers a report and keeps its first write error for flush.
type printer struct{ out *bufio.Writer }

func newPrinter(w io.Writer) printer { return printer{bufio.NewWriter(w)} }

func (p printer) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(p.out, format, args...) // a bufio.Writer repeats its error in Flush
}

func (p printer) flush() error { return p.out.Flush() }
