package proc

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

const tailBytes = 16 << 10

// tail keeps the last tailBytes of a stream.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-tailBytes):]
	return len(p), nil
}

var terminalCode = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`)

func (t *tail) String() string {
	t.mu.Lock()
	text := string(t.data)
	t.mu.Unlock()
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case r != '\n' && r != '\t' && unicode.IsControl(r):
			return -1
		}
		return r
	}, terminalCode.ReplaceAllString(text, ""))
}

// Excerpt gives the last n lines of output that are not blank, each shortened,
// indented and preceded by a line break, ready to end an error message.
func Excerpt(output string, n int) string {
	const width = 300
	var lines []string
	for line := range strings.Lines(output) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		if runes := []rune(line); len(runes) > width {
			line = string(runes[:width]) + "…"
		}
		if line != "" {
			lines = append(lines, "\n  | "+line)
		}
	}
	return strings.Join(lines[max(0, len(lines)-n):], "")
}
