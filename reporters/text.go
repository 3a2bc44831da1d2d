package reporters

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/diag"
)

var spaceForBreaks = strings.NewReplacer("\n", " ", "\t", " ")

func oneLine(text string) string { return spaceForBreaks.Replace(diag.Harmless(text)) }

func firstLine(text string) string {
	line, _, _ := strings.Cut(diag.Harmless(text), "\n")
	return line
}

func indent(text, prefix string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = prefix + line
		}
	}
	return strings.Join(lines, "\n")
}

// clip cuts text after at most limit bytes, between characters, and marks the cut.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit] + "…"
}

// lastLines keeps the last n lines, and says how many went.
func lastLines(lines []string, n int) []string {
	if len(lines) <= n+1 {
		return lines
	}
	return append([]string{fmt.Sprintf("… %d earlier steps", len(lines)-n)}, lines[len(lines)-n:]...)
}

func duration(ms int64) string {
	switch {
	case ms < 1000:
		return fmt.Sprintf("%dms", ms)
	case ms < 60_000:
		return fmt.Sprintf("%.1fs", float64(ms)/1000)
	default:
		return (time.Duration(ms) * time.Millisecond).Round(time.Second).String()
	}
}
