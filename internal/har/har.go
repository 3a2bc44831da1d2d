// Package har reads HTTP archives into responses that a route can replay.
package har

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/flowctl/flowctl/internal/diag"
)

// maxBytes bounds an archive, and separately the body files beside it.
const maxBytes = 128 << 20

const exportAgain = "export it again from the browser's Network panel, with content"

// Entry is one recorded exchange, in the shape that the extension takes.
type Entry struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Body is what the request sent, empty if nothing.
	Body     string   `json:"body"`
	Response Response `json:"response"`
}

// Response is a recorded response whose body is no longer compressed.
type Response struct {
	Status  int      `json:"status"`
	Headers []Header `json:"headers"`
	Base64  string   `json:"base64"`
}

// Header is one header line.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Read returns the archive's replayable entries in order, at least one, or a
// [*diag.Diagnostic]. It leaves out requests that were aborted, are not HTTP, or
// whose response body was not recorded.
func Read(path string) ([]Entry, error) {
	data, err := load(path)
	var entries []Entry
	if err == nil {
		entries, err = parse(data, &bodyFiles{dir: filepath.Dir(path)})
	}
	if err != nil {
		err.File = path
		return nil, err
	}
	return entries, nil
}

func load(path string) ([]byte, *diag.Diagnostic) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, &diag.Diagnostic{Message: "the HAR file does not exist", Fix: "give its path relative to the flow's file"}
	case err != nil:
		return nil, &diag.Diagnostic{Message: "cannot read the HAR file: " + err.Error()}
	case !info.Mode().IsRegular():
		return nil, &diag.Diagnostic{Message: "this is not a regular file", Fix: "name a .har file"}
	case info.Size() > maxBytes:
		return nil, &diag.Diagnostic{Message: "the file is larger than the limit of 128 MiB", Fix: "record fewer requests"}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, &diag.Diagnostic{Message: "cannot read the HAR file: " + err.Error()}
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, &diag.Diagnostic{Message: "the file is a zip archive", Fix: "unpack it and name the .har file inside"}
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) {
		return nil, &diag.Diagnostic{Message: "the file is not UTF-8 text", Fix: exportAgain}
	}
	return data, nil
}

func parse(data []byte, files *bodyFiles) ([]Entry, *diag.Diagnostic) {
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &struct{}{})); ok {
		return nil, errorAt(data, int(syntax.Offset)-1, "invalid JSON: "+syntax.Error(), exportAgain)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if !enter(decoder, "log") || !enter(decoder, "entries") || !opens(decoder, '[') {
		return nil, errorAt(data, 0, "this is not a HAR file: it has no list at log.entries", exportAgain)
	}
	listStart := int(decoder.InputOffset()) - 1
	var entries []Entry
	for n := 1; decoder.More(); n++ {
		start := len(data) - len(bytes.TrimLeft(data[decoder.InputOffset():], ", \t\r\n"))
		entry, err := readEntry(decoder, files)
		if err != nil {
			return nil, errorAt(data, start, fmt.Sprintf("entry %d: %v", n, err), "correct or remove the entry, or "+exportAgain)
		}
		if entry != nil {
			entries = append(entries, *entry)
		}
	}
	if len(entries) == 0 {
		return nil, errorAt(data, listStart, "the archive has no complete response to replay", exportAgain)
	}
	return entries, nil
}

// enter moves the decoder to the value of key in the object that comes next.
func enter(decoder *json.Decoder, key string) bool {
	if !opens(decoder, '{') {
		return false
	}
	for decoder.More() {
		if token, _ := decoder.Token(); token == key {
			return true
		}
		if decoder.Decode(new(json.RawMessage)) != nil {
			break
		}
	}
	return false
}

func opens(decoder *json.Decoder, bracket json.Delim) bool {
	token, _ := decoder.Token()
	return token == bracket
}

func errorAt(data []byte, offset int, message, fix string) *diag.Diagnostic {
	return &diag.Diagnostic{Position: diag.After(string(data[:max(0, min(offset, len(data)))])), Message: message, Fix: fix}
}
