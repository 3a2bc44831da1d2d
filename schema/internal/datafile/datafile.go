// Package datafile reads the rows of a data-driven test from CSV, TSV, JSON or
// YAML. A file that could mean two things is refused, never guessed at.
package datafile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
)

// Limits on one data file.
const (
	MaxRows  = 100_000
	MaxBytes = 64 << 20

	maxDepth = 64
)

// Read returns the rows of the file at path, at least one, or a [*diag.Diagnostic].
//
// Scalars are strings, spelled as in the file. JSON and YAML also give bool,
// nil, []any and map[string]any.
//
// names are the vars that the flow uses, if known. A column whose header
// differs from one only in case, spaces, "_" or "-" takes its name, and they
// tell a header from a title above it.
func Read(path string, names ...string) ([]map[string]any, error) {
	data, err := load(path)
	var rows []map[string]any
	if err == nil {
		rows, err = parse(data, strings.ToLower(filepath.Ext(path)), newVarNames(names))
	}
	if err != nil {
		err.File = path
		return nil, err
	}
	return rows, nil
}

func load(path string) ([]byte, *diag.Diagnostic) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, &diag.Diagnostic{Message: "the data file does not exist", Fix: "give its path relative to the flow's file"}
	case err != nil:
		return nil, unreadable(err)
	case !info.Mode().IsRegular():
		return nil, &diag.Diagnostic{Message: "this is not a regular file", Fix: "name a CSV, TSV, JSON or YAML file"}
	case info.Size() > MaxBytes:
		return nil, tooLarge()
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, unreadable(err)
	}
	if len(data) > MaxBytes {
		return nil, tooLarge()
	}
	return data, nil
}

func parse(data []byte, extension string, names varNames) ([]map[string]any, *diag.Diagnostic) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	var rows []map[string]any
	switch extension {
	case ".csv", ".txt":
		rows, err = readTable(text, ',', names)
	case ".tsv", ".tab":
		rows, err = readTable(text, '\t', names)
	case ".json", ".jsonl", ".ndjson":
		rows, err = readJSON(text, extension != ".json", names)
	case ".yaml", ".yml":
		rows, err = readYAML(text, names)
	default:
		err = &diag.Diagnostic{
			Message: fmt.Sprintf("the extension %q is not that of a data file", extension),
			Fix:     "name the file .csv, .tsv, .json or .yaml, after what it holds",
		}
	}
	if err == nil && len(rows) == 0 {
		err = &diag.Diagnostic{Position: diag.Position{Line: 1, Col: 1}, Message: "the file has no rows", Fix: "add a row: without one, nothing would be tested"}
	}
	return rows, err
}

func unreadable(err error) *diag.Diagnostic {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &diag.Diagnostic{Message: "cannot read the data file: " + err.Error()}
}

func tooLarge() *diag.Diagnostic {
	return &diag.Diagnostic{Message: "the file is larger than the limit of 64 MiB", Fix: "split it"}
}

// The messages and fixes that several formats share.
const (
	tooManyRows    = "the file has more rows than the limit of 100,000"
	tooManyRowsFix = "split it"
	tooDeep        = "values are nested deeper than the limit of 64"
	tooDeepFix     = "flatten the data"
	duplicateFix   = "remove or rename one of them"
)

func errorAt(text string, offset int, message, fix string) *diag.Diagnostic {
	return &diag.Diagnostic{Position: diag.After(text[:min(offset, len(text))]), Message: message, Fix: fix}
}
