package fileio

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/flowctl/flowctl/internal/diag"
)

// Encoding returns UTF-16 for data that starts with its byte order mark, and otherwise encoding.Nop.
// The manual promises UTF-16 without a mark too, which no library recognises: it shows in the first
// sample bytes, by the zero that every ASCII character has on one side.
func Encoding(data []byte, sample int) encoding.Encoding {
	head := data[:min(len(data), sample)]
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	enough := max(min(sample/2, 2), len(head)/32)
	switch mark := string(head[:min(len(head), 2)]); {
	case mark == "\xff\xfe", mark != "\xfe\xff" && zeros[1] >= enough && zeros[1] > 3*zeros[0]:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case mark == "\xfe\xff", len(head) > 1 && zeros[0] >= enough && zeros[0] > 3*zeros[1]:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

// SourceEncoding is the Encoding of a file that Decode reads, whose first character is ASCII.
func SourceEncoding(data []byte) encoding.Encoding { return Encoding(data, 2) }

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Text returns data as text with "\n" for line ends, no byte order mark, and none of the Ctrl-Z that
// DOS tools end a file with.
func Text(data []byte, from encoding.Encoding) string {
	decoded, _ := from.NewDecoder().Bytes(data) // What is malformed becomes U+FFFD.
	return lineEnds.Replace(strings.TrimRight(strings.TrimLeft(string(decoded), "\ufeff"), "\x1a"))
}

// Decode returns the Text of a flow, config or env file in UTF-8 or UTF-16.
// The problem, if any, quotes nothing from the file.
func Decode(name string, data []byte) (string, *diag.Diagnostic) {
	refuse := func(at diag.Position, message, fix string) (string, *diag.Diagnostic) {
		at.File = name
		return "", &diag.Diagnostic{Position: at, Message: message, Fix: fix}
	}
	from := SourceEncoding(data)
	switch {
	case len(data) > MaxSourceSize:
		return refuse(diag.Position{}, "the file is larger than the limit of 4 MiB", "split it, or move bulky content to files of its own")
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return refuse(diag.Position{}, "the file is in UTF-32", "save it as UTF-8")
	case from != encoding.Nop && len(data)%2 != 0:
		return refuse(diag.Position{}, "the file starts as UTF-16 but does not go on that way", "save it as UTF-8")
	}
	// Joined files have a byte order mark at the start of a later line.
	text := strings.ReplaceAll(Text(data, from), "\n\ufeff", "\n")
	fix := fmt.Sprintf("save %s as UTF-8", filepath.Base(name))
	for i, r := range text {
		if r == 0 {
			return refuse(diag.After(text[:i]), "the file holds a NUL byte: it is not text, or it mixes UTF-8 and UTF-16", fix)
		}
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd") {
			return refuse(diag.After(text[:i]), "the file is not in UTF-8: its encoding may be Windows-1252, Latin-1 or GBK", fix)
		}
	}
	return text, nil
}
