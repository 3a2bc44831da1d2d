package diag

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// A CI runner obeys a line of a log that starts with :: or holds ##[, ##vso[ or ##teamcity[, whoever wrote it.
var logCommand = regexp.MustCompile(`(?m)^[\s\p{Z}]*::|##(vso|teamcity)?\[`)

// ForLog puts a space inside the commands of CI runners.
func ForLog(text string) string {
	return logCommand.ReplaceAllStringFunc(text, func(command string) string {
		return command[:len(command)-1] + " " + command[len(command)-1:]
	})
}

// Harmless spells out what XML forbids and what would steer a terminal, such as ESC as \x1b.
// Tabs and line feeds stay.
func Harmless(text string) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case r == '\n' || r == '\t':
			b.WriteRune(r)
		case unicode.IsControl(r):
			fmt.Fprintf(&b, `\x%02x`, r)
		case r == 0xfffe || r == 0xffff || r == 0x2028 || r == 0x2029 || unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

var lineEscapes = strings.NewReplacer("\t", "    ", "\n", `\n`, "\r", `\r`, "\a", `\a`, "\b", `\b`, "\f", `\f`, "\v", `\v`)

// harmlessLine is Harmless for text that must stay on one line, in columns that can be counted.
func harmlessLine(text string) string { return Harmless(lineEscapes.Replace(text)) }
