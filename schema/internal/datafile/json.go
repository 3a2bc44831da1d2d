package datafile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
)

const jsonShapeFix = `write a list of objects: [{"user": "ann"}, {"user": "bob"}]`

// jsonReader walks tokens, since Unmarshal hides duplicate keys and positions.
type jsonReader struct {
	text    string
	decoder *json.Decoder
}

// readJSON reads a list of objects or, with lines, one object after another.
func readJSON(text string, lines bool, names varNames) ([]map[string]any, *diag.Diagnostic) {
	if err := checkJSONSyntax(text); err != nil || strings.TrimSpace(text) == "" {
		return nil, err
	}
	r := jsonReader{text, json.NewDecoder(strings.NewReader(text))}
	r.decoder.UseNumber()
	if !lines {
		start := r.offset()
		if token, _ := r.decoder.Token(); token != json.Delim('[') {
			return nil, diag.At(text, start, "the file is not a list of rows", jsonShapeFix+", or name a file with an object on each line .jsonl")
		}
	}
	var rows []map[string]any
	for r.decoder.More() {
		start := r.offset()
		if len(rows) == MaxRows {
			return nil, diag.At(text, start, tooManyRows, tooManyRowsFix)
		}
		value, err := r.value(1)
		if err != nil {
			return nil, err
		}
		row, ok := value.(map[string]any)
		if !ok {
			return nil, diag.At(text, start, fmt.Sprintf("row %d is not an object", len(rows)+1), jsonShapeFix)
		}
		rows = append(rows, names.rename(row))
	}
	_, _ = r.decoder.Token() // the list's end
	if r.decoder.More() {
		return nil, diag.At(text, r.offset(), "there is more after the list of rows", "put all rows in one list")
	}
	return rows, nil
}

// checkJSONSyntax runs first because Decode locates errors exactly and Token does not.
func checkJSONSyntax(text string) *diag.Diagnostic {
	decoder := json.NewDecoder(strings.NewReader(text))
	for {
		err := decoder.Decode(new(json.RawMessage))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return diag.At(text, max(0, int(syntax.Offset)-1), "invalid JSON: "+syntax.Error(),
				"JSON needs double quotes and commas between items, and allows no comments or trailing commas")
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return diag.At(text, len(strings.TrimRight(text, " \t\n")), "the JSON ends too early", "close every quote, { and [")
		}
	}
}

// offset is where the next token starts.
func (r jsonReader) offset() int {
	return len(r.text) - len(strings.TrimLeft(r.text[r.decoder.InputOffset():], " \t\n,:"))
}

func (r jsonReader) value(depth int) (any, *diag.Diagnostic) {
	start := r.offset()
	if depth > maxDepth {
		return nil, diag.At(r.text, start, "values are nested deeper than the limit of 64", "flatten the data")
	}
	token, err := r.decoder.Token()
	if err != nil {
		return nil, diag.At(r.text, start, "invalid JSON: "+err.Error(), jsonShapeFix)
	}
	switch token := token.(type) {
	case json.Number:
		return token.String(), nil
	case json.Delim:
		defer func() { _, _ = r.decoder.Token() }() // the closing bracket
		if token == '[' {
			return r.list(depth)
		}
		return r.object(depth)
	default:
		return token, nil
	}
}

func (r jsonReader) list(depth int) (any, *diag.Diagnostic) {
	list := []any{}
	for r.decoder.More() {
		item, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	return list, nil
}

func (r jsonReader) object(depth int) (any, *diag.Diagnostic) {
	object := map[string]any{}
	for r.decoder.More() {
		start := r.offset()
		token, err := r.value(depth)
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		if _, ok := object[key]; ok {
			return nil, diag.At(r.text, start, fmt.Sprintf("the key %q appears twice", key), duplicateFix)
		}
		if object[key], err = r.value(depth + 1); err != nil {
			return nil, err
		}
	}
	return object, nil
}
