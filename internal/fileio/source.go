// Package fileio reads the text files that people write by hand, replaces files whole, and names them for reports.
package fileio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/flowctl/flowctl/internal/diag"
)

// MaxSourceSize is the size in bytes of the largest file that Decode accepts.
const MaxSourceSize = 4 << 20

// ReadSource returns a file's bytes, but no more than Decode needs to refuse it.
func ReadSource(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, Cause(err)
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder")
	}
	data, err := io.ReadAll(io.LimitReader(f, MaxSourceSize+1))
	return data, Cause(err)
}

// Cause strips the operation and the path from a file system error.
func Cause(err error) error {
	var pathError *fs.PathError
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fs.ErrNotExist
	case errors.As(err, &pathError):
		return pathError.Err
	}
	return err
}

// DisplayName returns a path as users are shown it: slash-separated and, unless it lies in another tree,
// relative to the working directory.
func DisplayName(absolute, workingDir string) string {
	relative, err := filepath.Rel(workingDir, absolute)
	if err != nil || strings.HasPrefix(filepath.ToSlash(relative), "../../../") {
		return filepath.ToSlash(absolute)
	}
	return filepath.ToSlash(relative)
}

// Decode returns UTF-8 or UTF-16 data as text with no byte order mark and "\n" for line ends.
// The problem, if any, quotes nothing from the file.
func Decode(name string, data []byte) (string, *diag.Diagnostic) {
	refuse := func(message, fix string) (string, *diag.Diagnostic) {
		return "", &diag.Diagnostic{Position: diag.Position{File: name}, Message: message, Fix: fix}
	}
	if len(data) > MaxSourceSize {
		return refuse("the file is larger than the limit of 4 MiB", "split it, or move bulky content to files of its own")
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		return refuse("the file is in UTF-32", "save it as UTF-8")
	}
	if order, ok := utf16Order(data); ok {
		decoded, err := unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(data)
		if err != nil || len(data)%2 != 0 {
			return refuse("the file starts as UTF-16 but does not go on that way", "save it as UTF-8")
		}
		data = decoded
	}
	// Joined files have a byte order mark at the start of a later line; DOS tools end with Ctrl-Z.
	text := strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	for _, end := range []string{"\r\r\n", "\r\n", "\r", "\n\ufeff"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	for i, r := range text {
		if r == 0 {
			return "", problemAt(name, text, i, "the file holds a NUL byte: it is not text, or it mixes UTF-8 and UTF-16")
		}
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd") {
			return "", problemAt(name, text, i, "the file is not in UTF-8: its encoding may be Windows-1252, Latin-1 or GBK")
		}
	}
	return text, nil
}

func utf16Order(data []byte) (order unicode.Endianness, ok bool) {
	switch {
	case len(data) < 2:
		return order, false
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		return unicode.LittleEndian, true
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		return unicode.BigEndian, true
	}
	return order, false
}

func problemAt(name, text string, offset int, message string) *diag.Diagnostic {
	place := diag.After(text[:offset])
	place.File = name
	return &diag.Diagnostic{Position: place, Message: message, Fix: fmt.Sprintf("save %s as UTF-8", filepath.Base(name))}
}
