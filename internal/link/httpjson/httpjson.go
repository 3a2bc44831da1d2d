// Package httpjson reads and writes the JSON of the bridge's requests and replies.
package httpjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

const (
	// MaxBody is the limit on a request, and TooLarge what is said of one beyond it.
	MaxBody  = 32 << 20
	TooLarge = "the body is larger than the limit of 32 MiB"
)

// Unmarshal reads one JSON object. Numbers keep their spelling, and a struct's unknown keys are an error.
func Unmarshal(data []byte, into any) error {
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return errors.New("bad JSON: an object is needed")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s must be %s", wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], kindOf(wrong.Type))
	}
	if err != nil {
		return fmt.Errorf("bad JSON: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("bad JSON: more follows the object")
	}
	return nil
}

func kindOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Map, reflect.Struct:
		return "an object"
	default:
		return "a number"
	}
}

// Body reads a request's body, or answers with the reason and returns false.
func Body(w http.ResponseWriter, r *http.Request) ([]byte, bool) {
	data, err := io.ReadAll(r.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		Error(w, http.StatusRequestEntityTooLarge, TooLarge)
	} else if err != nil {
		Error(w, http.StatusBadRequest, "cannot read the body: "+err.Error())
	}
	return data, err == nil
}

// Read decodes a request's body, whatever its content type, or answers with the reason and returns false.
func Read(w http.ResponseWriter, r *http.Request, into any) bool {
	data, ok := Body(w, r)
	if !ok {
		return false
	}
	err := Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), into)
	if err != nil {
		Error(w, http.StatusBadRequest, err.Error())
	}
	return err == nil
}

// Write answers with a value.
func Write(w http.ResponseWriter, status int, value any) {
	data, err := jsonvalue.Marshal(value)
	if err != nil {
		Error(w, http.StatusInternalServerError, err.Error())
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	w.Write(append(data, '\n'))
}

// Error answers with {ok: false, error}.
func Error(w http.ResponseWriter, status int, message string) {
	Write(w, status, map[string]any{"ok": false, "error": message})
}
