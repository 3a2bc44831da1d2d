package datafile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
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
	from := fileio.Encoding(data, 4096) // A header need not start with ASCII.
	text := fileio.Text(data, from)
	if from != encoding.Nop {
		own, _ := from.NewEncoder().Bytes([]byte("\ufffd"))
		if i := strings.Index(text, "\ufffd"); i >= 0 && (len(data)%2 != 0 || !bytes.Contains(data, own)) {
			return "", diag.At(text, i, "the UTF-16 text is cut off or damaged here", saveAsUTF8)
		}
	} else if !utf8.Valid(data) {
		if problem := checkWindows1252(data); problem != nil {
			return "", problem
		}
		text = fileio.Text(data, charmap.Windows1252)
	}
	if i := strings.IndexByte(text, 0); i >= 0 {
		return "", diag.At(text, i, "the file has a NUL byte, so it is not text in a known encoding", saveAsUTF8)
	}
	return text, nil
}

// checkWindows1252 admits what Excel saves as "CSV" in Western locales. Any
// bytes are valid in it, so it refuses those that suggest another encoding.
func checkWindows1252(data []byte) *diag.Diagnostic {
	raw := string(data)
	refuse := func(offset int, message string) *diag.Diagnostic {
		return &diag.Diagnostic{Position: diag.After(fileio.Text(data[:offset], charmap.Windows1252)), Message: message, Fix: saveAsUTF8}
	}
	for i, b := range data {
		if b < utf8.RuneSelf {
			continue
		}
		if _, size := utf8.DecodeRuneInString(raw[i:]); size > 1 && !isAccentThenSign(raw[i:i+size]) {
			return refuse(i, "the file mixes UTF-8 with another encoding, or is in an unknown one")
		}
		if r := charmap.Windows1252.DecodeByte(b); r == utf8.RuneError || startsForeignWord(raw[i:]) || i > 0 && isOddInWord(raw[i-1], r) {
			return refuse(i, "the text is neither UTF-8, UTF-16 nor Windows-1252")
		}
	}
	return nil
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
