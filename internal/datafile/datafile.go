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
	"unicode/utf8"
)

// Limits on one data file.
const (
	MaxRows  = 100_000
	MaxBytes = 64 << 20

	maxDepth = 64
)

// Error says where and why a data file was refused. Line and Col count from 1,
// Col in characters; they are 0 when the cause has no place in the file.
type Error struct {
	Path      string
	Line, Col int
	Message   string
	Fix       string
}

func (e *Error) Error() string {
	text := e.Path
	if e.Line > 0 {
		text += fmt.Sprintf(":%d:%d", e.Line, e.Col)
	}
	text += ": " + e.Message
	if e.Fix != "" {
		text += "; " + e.Fix
	}
	return text
}

// Read returns the rows of the file at path, at least one, or an [*Error].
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
		err.Path = path
		return nil, err
	}
	return rows, nil
}

func load(path string) ([]byte, *Error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, &Error{Message: "the data file does not exist", Fix: "give its path relative to the flow's file"}
	case err != nil:
		return nil, unreadable(err)
	case !info.Mode().IsRegular():
		return nil, &Error{Message: "this is not a regular file", Fix: "name a CSV, TSV, JSON or YAML file"}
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

func parse(data []byte, extension string, names varNames) ([]map[string]any, *Error) {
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
		err = &Error{
			Message: fmt.Sprintf("the extension %q is not that of a data file", extension),
			Fix:     "name the file .csv, .tsv, .json or .yaml, after what it holds",
		}
	}
	if err == nil && len(rows) == 0 {
		err = &Error{Line: 1, Col: 1, Message: "the file has no rows", Fix: "add a row: without one, nothing would be tested"}
	}
	return rows, err
}

func unreadable(err error) *Error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{Message: "cannot read the data file: " + err.Error()}
}

func tooLarge() *Error {
	return &Error{Message: "the file is larger than the limit of 64 MiB", Fix: "split it"}
}

// The messages and fixes that several formats share.
const (
	tooManyRows    = "the file has more rows than the limit of 100,000"
	tooManyRowsFix = "split it"
	tooDeep        = "values are nested deeper than the limit of 64"
	tooDeepFix     = "flatten the data"
	duplicateFix   = "remove or rename one of them"
)

func errorAt(text string, offset int, message, fix string) *Error {
	before := text[:min(offset, len(text))]
	return &Error{
		Line:    strings.Count(before, "\n") + 1,
		Col:     utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1,
		Message: message,
		Fix:     fix,
	}
}
