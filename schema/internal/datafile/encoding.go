package datafile

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/flowctl/flowctl/internal/diag"
)

const saveAsUTF8 = "save the file as UTF-8"

var binaryFormats = []struct{ magic, what, fix string }{
	{"PK\x03\x04", "a workbook (.xlsx, .ods, .numbers) or a zip archive", "export the sheet as CSV UTF-8"},
	{"\xd0\xcf\x11\xe0", "an Excel workbook (.xls)", "export the sheet as CSV UTF-8"},
	{"\x1f\x8b", "a gzip archive", "unpack it"},
	{"{\\rtf", "rich text", "save it as plain text"},
	{"\xff\xfe\x00\x00", "UTF-32 text", saveAsUTF8},
	{"\x00\x00\xfe\xff", "UTF-32 text", saveAsUTF8},
	{"version https://git-lfs", "a Git LFS pointer", "run git lfs pull"},
}

// decode turns a file into UTF-8 whose lines end in "\n".
func decode(data []byte) (string, *diag.Diagnostic) {
	for _, format := range binaryFormats {
		if bytes.HasPrefix(data, []byte(format.magic)) {
			return "", &diag.Diagnostic{Message: "the file is " + format.what, Fix: format.fix}
		}
	}
	text := string(data)
	var err *diag.Diagnostic
	if order := utf16Order(data); order != nil {
		text, err = fromUTF16(data, order)
	} else if !utf8.ValidString(text) {
		text, err = fromWindows1252(unifyLineEnds(text))
	}
	if err != nil {
		return "", err
	}
	// DOS tools end a file with Ctrl-Z.
	text = unifyLineEnds(strings.TrimSuffix(strings.TrimLeft(text, "\ufeff"), "\x1a"))
	if i := strings.IndexByte(text, 0); i >= 0 {
		return "", errorAt(text, i, "the file has a NUL byte, so it is not text in a known encoding", saveAsUTF8)
	}
	return text, nil
}

var unifyLineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace

// utf16Order recognises UTF-16 by its BOM, or by the zero byte that every ASCII
// character has on one side. It returns nil for other encodings.
func utf16Order(data []byte) binary.ByteOrder {
	var zeros [2]int
	for i, b := range data[:min(len(data), 4096)] {
		if b == 0 {
			zeros[i%2]++
		}
	}
	enough := max(2, min(len(data), 4096)/32)
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return binary.BigEndian
	case zeros[1] >= enough && zeros[1] > 3*zeros[0] && hasUTF16Structure(data, binary.LittleEndian):
		return binary.LittleEndian
	case zeros[0] >= enough && zeros[0] > 3*zeros[1] && hasUTF16Structure(data, binary.BigEndian):
		return binary.BigEndian
	}
	return nil
}

// hasUTF16Structure reports whether a line end or a list shows in this byte
// order, as one must in a file with rows.
func hasUTF16Structure(data []byte, order binary.ByteOrder) bool {
	for ; len(data) >= 2; data = data[2:] {
		switch order.Uint16(data) {
		case '\n', '\r', '[', '{', ':':
			return true
		}
	}
	return false
}

func fromUTF16(data []byte, order binary.ByteOrder) (string, *diag.Diagnostic) {
	var out strings.Builder
	for len(data) >= 2 {
		r, size := rune(order.Uint16(data)), 2
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			if r, size = utf16.DecodeRune(r, rune(order.Uint16(data[2:]))), 4; r == utf8.RuneError {
				break
			}
		}
		out.WriteRune(r)
		data = data[size:]
	}
	if len(data) > 0 {
		text := unifyLineEnds(out.String())
		return "", errorAt(text, len(text), "the UTF-16 text is cut off or damaged here", saveAsUTF8)
	}
	return out.String(), nil
}

// fromWindows1252 decodes what Excel saves as "CSV" in Western locales. Any
// bytes are valid in it, so it refuses those that suggest another encoding.
func fromWindows1252(raw string) (string, *diag.Diagnostic) {
	var out strings.Builder
	refuse := func(message string) (string, *diag.Diagnostic) {
		return "", errorAt(out.String(), out.Len(), message, saveAsUTF8)
	}
	for i := range len(raw) {
		r := charmap.Windows1252.DecodeByte(raw[i])
		if raw[i] >= utf8.RuneSelf {
			if _, size := utf8.DecodeRuneInString(raw[i:]); size > 1 && !isAccentThenSign(raw[i:i+size]) {
				return refuse("the file mixes UTF-8 with another encoding, or is in an unknown one")
			}
			if r == utf8.RuneError || startsForeignWord(raw[i:]) || i > 0 && isOddInWord(raw[i-1], r) {
				return refuse("the text is neither UTF-8, UTF-16 nor Windows-1252")
			}
		}
		out.WriteRune(r)
	}
	return out.String(), nil
}

// isAccentThenSign spots Windows-1252 that is valid UTF-8 by chance, as "ß“" is.
func isAccentThenSign(sequence string) bool {
	return len(sequence) == 2 && (sequence[0] == 0xdf || sequence[0] == 0xc9) ||
		len(sequence) == 3 && sequence[1] == 0xa0 && sequence[2] == 0xbb
}

// startsForeignWord spots the runs of high bytes that Cyrillic, Greek and East
// Asian code pages make and Western words do not.
func startsForeignWord(raw string) bool {
	const run = 4
	if len(raw) < run || strings.Count(raw[:run], raw[:1]) == run {
		return false
	}
	for i := range run {
		if raw[i] < utf8.RuneSelf || raw[i] == 0xa0 {
			return false
		}
	}
	return true
}

// isOddInWord spots the signs that accented letters of Mac and DOS code pages become.
func isOddInWord(before byte, r rune) bool {
	return before >= 'a' && before <= 'z' && strings.ContainsRune("ŽŠŸŒ‚„ƒˆ‰‹˜", r)
}
