// Package har reads HTTP archives into responses that a route can replay.
package har

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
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
	kind := fileio.Kind{Name: "the HAR file", MaxBytes: maxBytes, NotRegularFix: "name a .har file", TooLargeFix: "record fewer requests"}
	return fileio.Read(path, kind, func(data []byte) ([]Entry, *diag.Diagnostic) {
		return parse(data, &bodyFiles{dir: filepath.Dir(path)})
	})
}

func parse(data []byte, files *bodyFiles) ([]Entry, *diag.Diagnostic) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, &diag.Diagnostic{Message: "the file is a zip archive", Fix: "unpack it and name the .har file inside"}
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) {
		return nil, &diag.Diagnostic{Message: "the file is not UTF-8 text", Fix: exportAgain}
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &struct{}{})); ok {
		return nil, diag.At(string(data), int(syntax.Offset)-1, "invalid JSON: "+syntax.Error(), exportAgain)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if !enter(decoder, "log") || !enter(decoder, "entries") || !opens(decoder, '[') {
		return nil, diag.At(string(data), 0, "this is not a HAR file: it has no list at log.entries", exportAgain)
	}
	listStart := int(decoder.InputOffset()) - 1
	var entries []Entry
	for n := 1; decoder.More(); n++ {
		start := len(data) - len(bytes.TrimLeft(data[decoder.InputOffset():], ", \t\r\n"))
		entry, err := readEntry(decoder, files)
		if err != nil {
			return nil, diag.At(string(data), start, fmt.Sprintf("entry %d: %v", n, err), "correct or remove the entry, or "+exportAgain)
		}
		if entry != nil {
			entries = append(entries, *entry)
		}
	}
	if len(entries) == 0 {
		return nil, diag.At(string(data), listStart, "the archive has no complete response to replay", exportAgain)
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
