package diag

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// excerptWidth is how many characters of a long line are shown.
const excerptWidth = 120

// Excerpt returns the source line with a caret under the column, or "" if there is no source.
// Mask secrets in Source first: a long line is cut, perhaps in the middle of one.
func (p Position) Excerpt() string {
	if strings.TrimSpace(p.Source) == "" {
		return ""
	}
	line := []rune(p.Source)
	caret := min(max(p.Col-1, 0), len(line))
	start := max(0, min(caret-excerptWidth/2, len(line)-excerptWidth))
	end := min(len(line), start+excerptWidth)
	before, after := harmlessLine(string(line[start:caret])), harmlessLine(string(line[caret:end]))
	if start > 0 {
		before = "..." + before
	}
	if end < len(line) {
		after += "..."
	}
	number := strconv.Itoa(p.Line)
	text := fmt.Sprintf("  %s | %s%s\n", number, before, after)
	if p.Col > 0 {
		text += fmt.Sprintf("  %s | %s^\n", strings.Repeat(" ", len(number)), strings.Repeat(" ", columns(before)))
	}
	return text
}

// columns counts the terminal cells that text takes.
func columns(text string) int {
	n := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
