package har

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/flowctl/flowctl/internal/diag"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// archive puts the first entry on line 2.
func archive(entries ...string) string {
	return `{"log": {"pages": [{"entries": 1}], "entries": [` + "\n" + strings.Join(entries, ",\n") + "]}}"
}

func get(response string) string {
	return `{"request": {"method": "GET", "url": "http://app.test/a"}, "response": ` + response + "}"
}

func TestEntries(t *testing.T) {
	const request = `{"method":"GET","url":"http://app.test/a","body":"","response":`
	tests := []struct{ name, entry, want string }{
		{"headers that decoding makes wrong", get(`{"status": 200, "content": {"text": "hi"}, "headers": [
			{"name": ":status", "value": "200"}, {"name": "Content-Encoding", "value": "br"},
			{"name": "content-length", "value": "9"}, {"name": "Transfer-Encoding", "value": "chunked"},
			{"name": "Content-Type", "value": "text/html; charset=GBK"}, {"name": "Set-Cookie", "value": "a=1\nb=2"}]}`),
			request + `{"status":200,"headers":[{"name":"Content-Type","value":"text/html; charset=utf-8"},` +
				`{"name":"Set-Cookie","value":"a=1"},{"name":"Set-Cookie","value":"b=2"}],"base64":"aGk="}}`},
		{"base64", get(`{"status": 200, "content": {"text": "/wA", "encoding": "base64", "mimeType": "image/png"}}`),
			request + `{"status":200,"headers":[{"name":"Content-Type","value":"image/png"}],"base64":"/wA="}}`},
		{"body file", get(`{"status": 200, "content": {"_file": "bodies/1.txt"}}`), request + `{"status":200,"headers":[],"base64":"aGk="}}`},
		{"cached", get(`{"status": 304, "content": {"text": "hi"}}`), request + `{"status":200,"headers":[],"base64":"aGk="}}`},
		{"redirect", get(`{"status": 302, "redirectURL": "/b", "content": {"size": 5}}`),
			request + `{"status":302,"headers":[{"name":"Location","value":"/b"}],"base64":""}}`},
		{"form", `{"request": {"method": "post", "url": "http://app.test/a#top", "postData": {
			"mimeType": "application/x-www-form-urlencoded", "params": [{"name": "q", "value": "a b"}]}}, "response": {"status": 204}}`,
			`{"method":"POST","url":"http://app.test/a","body":"q=a+b","response":{"status":204,"headers":[],"base64":""}}`},
	}
	skipped := []string{
		get(`{"status": 0}`), get(`{"status": -1}`), get(`{"status": 101}`), get(`{"status": 304}`), get("null"),
		get(`{"status": 200, "content": {"size": 12}}`), get(`{"status": 200}, "_wasAborted": true`),
		`{"request": {"url": "data:text/plain,x"}, "response": {"status": 200}}`,
	}
	dir := t.TempDir()
	write(t, filepath.Join(dir, "bodies", "1.txt"), "hi")
	for _, test := range tests {
		text := archive(append(skipped, test.entry)...)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, content := range []string{text, "\ufeff" + text, wide} {
			entries, err := Read(write(t, filepath.Join(dir, "a.har"), content))
			if got, _ := json.Marshal(entries); err != nil || string(got) != "["+test.want+"]" {
				t.Errorf("%s:\n got %s, %v\nwant [%s]", test.name, got, err, test.want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	parent := t.TempDir()
	path := write(t, filepath.Join(parent, "har", "a.har"), "")
	outside := write(t, filepath.Join(parent, "outside.txt"), "private")
	file := func(name string) string {
		quoted, _ := json.Marshal(name)
		return archive(get(`{"status": 200, "content": {"_file": ` + string(quoted) + "}}"))
	}
	tests := map[string]string{
		"":                              ":1:1: invalid JSON",
		"{\n  \"log\": oops}":           ":2:10: invalid JSON",
		`{"log": {"entries": {}}}`:      ":1:1: this is not a HAR file",
		"[]":                            ":1:1: this is not a HAR file",
		"PK\x03\x04":                    ": the file is a zip archive",
		archive(get(`{"status": 0}`)):   ":1:48: the archive has no complete response",
		archive(get("null"), "{}"):      ":3:1: entry 2: request.url is missing",
		archive(get("{}")):              ":2:1: entry 1: response.status is missing",
		archive(get(`{"status": "x"}`)): ":2:1: entry 1: response.status cannot be a JSON string",
		file("gone.txt"):                "is not beside the archive",
		file("../outside.txt"):          "outside the archive's folder",
		file(outside):                   "outside the archive's folder",
		file("."):                       "not a regular file",

		archive(`{"request": {"url": "/a"}}`):                                           "not an absolute URL",
		archive(get(`{"status": 200, "content": {"text": "*", "encoding": "base64"}}`)): "not valid base64",
	}
	if os.Symlink(outside, filepath.Join(parent, "har", "link.txt")) == nil { // Windows may not allow links
		tests[file("link.txt")] = "cannot be read inside the archive's folder"
	}
	for content, want := range tests {
		_, err := Read(write(t, path, content))
		if e, ok := errors.AsType[*diag.Diagnostic](err); !ok || e.File != path || !strings.Contains(e.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
	if _, err := Read(path + "x"); err == nil || !strings.Contains(err.Error(), "does not exist") {
		t.Errorf("missing file: got %v", err)
	}
}
