package reporters

import (
	"bytes"
	_ "embed" // for the schema
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/runner"
)

//go:embed result.schema.json
var resultSchema []byte

// JSONSchema returns the JSON Schema of what JSON writes.
func JSONSchema() []byte { return bytes.Clone(resultSchema) }

// JSON writes the whole result, in the form that ReadJSON and encoding/json read back.
func JSON(w io.Writer, result *runner.Result) error {
	j := &jsonWriter{newPrinter(w), map[string]bool{}}
	j.object("", struct {
		*runner.Result
		Doubted int     `json:"tests_with_doubts,omitzero"`
		Flows   leftOut `json:"flows,omitzero"`
	}{Result: result, Doubted: results.Tests(result.Flows...)}, listOf("flows", result.Flows, j.flow).always())
	j.write("\n")
	return j.flush()
}

// leftOut hides the field of an embedded struct that has the same JSON name.
type leftOut struct{}

// jsonWriter encodes a step at a time: encoding/json would hold every picture at once.
type jsonWriter struct {
	*printer
	// resources holds the hashes of those whose content has been written.
	resources map[string]bool
}

func (j *jsonWriter) flow(margin string, flow runner.FlowResult) {
	lists := []jsonList{listOf("steps", flow.Steps, j.step).always(), listOf("rows", flow.Rows, j.row), listOf("attempts", flow.Attempts, j.attempt)}
	flow.Rows, flow.Attempts = nil, nil
	j.object(margin, struct {
		runner.FlowResult
		Steps leftOut `json:"steps,omitzero"`
	}{FlowResult: flow}, lists...)
}

func (j *jsonWriter) row(margin string, row runner.RowResult) {
	attempts := listOf("attempts", row.Attempts, j.attempt)
	row.Attempts = nil
	j.object(margin, row, attempts)
}

func (j *jsonWriter) attempt(margin string, attempt runner.Attempt) {
	j.object(margin, struct {
		runner.Attempt
		Steps leftOut `json:"steps,omitzero"`
	}{Attempt: attempt}, listOf("steps", attempt.Steps, j.step).always())
}

func (j *jsonWriter) step(margin string, step runner.StepResult) {
	nested := listOf("steps", step.Steps, j.step)
	step.Steps = nil
	// A picture whose file has gone costs the report only that picture.
	for _, picture := range picturesOf(&step) {
		if _, err := (*picture).MarshalText(); err != nil {
			*picture = nil
			step.Warnings = append(slices.Clone(step.Warnings), err.Error())
		}
	}
	if trace := step.Trace; trace != nil {
		if trace.DOM != nil && !isReadable(trace.DOM) {
			trace.DOM, step.Warnings = nil, append(slices.Clone(step.Warnings), "the file of its snapshots has gone")
		}
		trace.Resources = slices.Clone(trace.Resources)
		for i, resource := range trace.Resources {
			if resource.Content == nil || j.resources[resource.Hash] || !isReadable(resource.Content) {
				trace.Resources[i].Content = nil
			} else {
				j.resources[resource.Hash] = true
			}
		}
	}
	j.object(margin, step, nested)
}

func isReadable(blob *runner.Blob) bool {
	_, err := blob.Gzip()
	return err == nil
}

// picturesOf returns the fields of a step that hold a picture. Setting one changes no copy of the step.
func picturesOf(step *runner.StepResult) []**runner.Picture {
	fields := []**runner.Picture{&step.Picture}
	if step.Trace != nil {
		step.Trace = new(*step.Trace)
		fields = append(fields, &step.Trace.Picture)
	}
	if step.Visual != nil {
		step.Visual = new(*step.Visual)
		fields = append(fields, &step.Visual.Expected, &step.Visual.Actual, &step.Visual.Diff)
	}
	return slices.DeleteFunc(fields, func(field **runner.Picture) bool { return *field == nil })
}

// jsonList is a field whose items are written one by one. Unless it is required, an empty one is left out.
type jsonList struct {
	key      string
	length   int
	item     func(margin string, i int)
	required bool
}

func listOf[T any](key string, items []T, write func(margin string, item T)) jsonList {
	return jsonList{key: key, length: len(items), item: func(margin string, i int) { write(margin, items[i]) }}
}

func (l jsonList) always() jsonList {
	l.required = true
	return l
}

// object writes the fields of head and then the lists.
func (j *jsonWriter) object(margin string, head any, lists ...jsonList) {
	j.write(strings.TrimSuffix(j.encode(margin, head), "\n"+margin+"}"))
	for _, list := range lists {
		if list.length == 0 && !list.required {
			continue
		}
		j.write(",\n" + margin + `  "` + list.key + `": [`)
		for i := 0; i < list.length && j.err == nil; i++ {
			if i > 0 {
				j.write(",")
			}
			j.write("\n" + margin + "    ")
			list.item(margin+"    ", i)
		}
		if list.length > 0 {
			j.write("\n" + margin + "  ")
		}
		j.write("]")
	}
	j.write("\n" + margin + "}")
}

func (j *jsonWriter) encode(margin string, value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(margin, "  ")
	if j.err == nil {
		j.err = encoder.Encode(value)
	}
	return string(bytes.TrimSuffix(text.Bytes(), []byte("\n")))
}

func (j *jsonWriter) write(text string) { j.printf("%s", text) }
