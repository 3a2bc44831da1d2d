// Package datafile reads the rows of a data-driven test from CSV, TSV, JSON or
// YAML. A file that could mean two things is refused, never guessed at.
package datafile

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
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
	kind := fileio.Kind{Name: "the data file", MaxBytes: MaxBytes, NotRegularFix: "name a CSV, TSV, JSON or YAML file", TooLargeFix: "split it"}
	return fileio.Read(path, kind, func(data []byte) ([]map[string]any, *diag.Diagnostic) {
		return parse(data, strings.ToLower(filepath.Ext(path)), newVarNames(names))
	})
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

// The messages and fixes that several formats share.
const (
	tooManyRows    = "the file has more rows than the limit of 100,000"
	tooManyRowsFix = "split it"
	duplicateFix   = "remove or rename one of them"
)
