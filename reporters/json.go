package reporters

import (
	"bufio"
	"bytes"
	_ "embed" // for the schema
	"encoding/json"
	"io"
	"slices"

	"github.com/flowctl/flowctl/runner"
)

//go:embed result.schema.json
var resultSchema []byte

// JSONSchema returns the JSON Schema of what JSON writes.
func JSONSchema() []byte { return bytes.Clone(resultSchema) }

// JSON writes the whole result, in the form that encoding/json reads back into a runner.Result.
func JSON(w io.Writer, result *runner.Result) error {
	j := jsonWriter{out: bufio.NewWriter(w)}
	j.object("", struct {
		*runner.Result
		Flows leftOut `json:"flows,omitzero"`
	}{Result: result}, "flows", len(result.Flows), func(margin string, i int) {
		j.flow(margin, &result.Flows[i])
	})
	j.write("\n")
	if j.err != nil {
		return j.err
	}
	return j.out.Flush()
}

// leftOut hides the field of an embedded struct that has the same JSON name.
type leftOut struct{}

// jsonWriter encodes a step at a time: encoding/json would hold every picture at once.
type jsonWriter struct {
	out *bufio.Writer
	err error
}

func (j *jsonWriter) flow(margin string, flow *runner.FlowResult) {
	j.object(margin, struct {
		*runner.FlowResult
		Steps leftOut `json:"steps,omitzero"`
	}{FlowResult: flow}, "steps", len(flow.Steps), func(margin string, i int) {
		j.step(margin, flow.Steps[i])
	})
}

func (j *jsonWriter) step(margin string, step runner.StepResult) {
	if step.Picture != nil {
		png, err := step.Picture.PNG()
		step.Picture = runner.NewPicture(png)
		if err != nil {
			step.Picture = nil
			step.Warnings = append(slices.Clone(step.Warnings), err.Error())
		}
	}
	nested := step.Steps
	step.Steps = nil
	if len(nested) == 0 {
		j.write(j.encode(margin, step))
		return
	}
	j.object(margin, step, "steps", len(nested), func(margin string, i int) { j.step(margin, nested[i]) })
}

// object writes the fields of head and then one more, a list whose items are written by item.
func (j *jsonWriter) object(margin string, head any, key string, items int, item func(margin string, i int)) {
	fields := j.encode(margin, head)
	if j.err != nil {
		return
	}
	j.write(fields[:len(fields)-len("\n"+margin+"}")])
	j.write(",\n" + margin + `  "` + key + `": [`)
	for i := 0; i < items && j.err == nil; i++ {
		if i > 0 {
			j.write(",")
		}
		j.write("\n" + margin + "    ")
		item(margin+"    ", i)
	}
	if items > 0 {
		j.write("\n" + margin + "  ")
	}
	j.write("]\n" + margin + "}")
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

func (j *jsonWriter) write(text string) {
	if j.err == nil {
		_, j.err = j.out.WriteString(text)
	}
}
