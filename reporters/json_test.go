package reporters_test

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

func TestJSONReadsBack(t *testing.T) {
	want := sample(awkward)
	var got runner.Result
	if err := json.Unmarshal([]byte(render(t, "result.json", want)), &got); err != nil {
		t.Fatal(err)
	}
	for i := range want.Flows {
		if want.Flows[i].Steps == nil {
			want.Flows[i].Steps = []runner.StepResult{}
		}
	}
	if !reflect.DeepEqual(&got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestEveryReportCanBeRebuiltFromJSON(t *testing.T) {
	result, spool := sample(awkward), t.TempDir()
	read, err := reporters.ReadJSON(strings.NewReader(render(t, "result.json", result)), spool)
	if err != nil {
		t.Fatal(err)
	}
	var plain runner.Result
	if err := json.Unmarshal([]byte(render(t, "result.json", result)), &plain); err != nil {
		t.Fatal(err)
	}
	for format := range formats {
		want := result
		if format == "report.html" {
			want = &plain // pictures are numbered by identity, which JSON does not keep
		}
		if render(t, format, read) != render(t, format, want) {
			t.Errorf("%s differs", format)
		}
	}
	if files, _ := os.ReadDir(spool); len(files) != 13 {
		t.Errorf("%d of 13 pictures are on disk", len(files))
	}

	if err := os.RemoveAll(spool); err != nil {
		t.Fatal(err)
	}
	for format := range formats {
		if out := render(t, format, read); strings.Contains(out, "base64,") || format == "result.json" && !strings.Contains(out, "read screenshot") {
			t.Errorf("%s, with the pictures gone:\n%s", format, out)
		}
	}
}

func TestReadJSONRefusesWhatIsNotOneResult(t *testing.T) {
	whole := strings.TrimSpace(render(t, "result.json", sample("x")))
	texts := []string{"[]", "null", `{"flows": 3}`, `{"flows": [3]}`, `{"ok": "yes"}`, `{"flows": [{"steps": [{"dataUrl": "x"}]}]}`, whole + whole}
	for cut := 0; cut < len(whole); cut += 37 {
		texts = append(texts, whole[:cut])
	}
	for _, text := range texts {
		if _, err := reporters.ReadJSON(strings.NewReader(text), ""); err == nil {
			t.Errorf("accepted %s", text)
		}
	}
}

func TestJSONOfAnyTextMatchesItsSchema(t *testing.T) {
	schema := jsonschema.MustCompileString("result.json", string(reporters.JSONSchema()))
	results := []*runner.Result{{Format: runner.ResultFormat}}
	for _, text := range anyTexts(100) {
		results = append(results, sample(text))
	}
	for _, result := range results {
		var value any
		if err := json.Unmarshal([]byte(render(t, "result.json", result)), &value); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(value); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSchemaHasExactlyTheFieldsOfTheResult(t *testing.T) {
	type object struct {
		Properties  map[string]any
		Definitions map[string]object
	}
	var root object
	if err := json.Unmarshal(reporters.JSONSchema(), &root); err != nil {
		t.Fatal(err)
	}
	delete(root.Properties, "tests_with_doubts") // It is counted as the report is written.
	for model, described := range map[reflect.Type]object{
		reflect.TypeFor[runner.Result]():        root,
		reflect.TypeFor[runner.FlowResult]():    root.Definitions["flow"],
		reflect.TypeFor[runner.RowResult]():     root.Definitions["row"],
		reflect.TypeFor[runner.StepResult]():    root.Definitions["step"],
		reflect.TypeFor[runner.Shard]():         root.Definitions["shard"],
		reflect.TypeFor[runner.Attempt]():       root.Definitions["attempt"],
		reflect.TypeFor[runner.Evidence]():      root.Definitions["evidence"],
		reflect.TypeFor[runner.NearMiss]():      root.Definitions["nearMiss"],
		reflect.TypeFor[runner.HTTPMessage]():   root.Definitions["httpMessage"],
		reflect.TypeFor[runner.SocketMessage](): root.Definitions["socketMessage"],
		reflect.TypeFor[runner.Resource]():      root.Definitions["resource"],
		reflect.TypeFor[runner.Trace]():         root.Definitions["trace"],
		reflect.TypeFor[runner.ConsoleLine]():   root.Definitions["consoleLine"],
		reflect.TypeFor[runner.TraceRequest]():  root.Definitions["request"],
		reflect.TypeFor[runner.Source]():        root.Definitions["source"],
		reflect.TypeFor[runner.Visual]():        root.Definitions["visual"],
	} {
		for _, field := range reflect.VisibleFields(model) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.IsExported() && name != "-" && described.Properties[name] == nil {
				t.Errorf("the schema lacks %s of %s", name, model)
			}
			delete(described.Properties, name)
		}
		for name := range described.Properties {
			t.Errorf("%s lacks the schema's %s", model, name)
		}
	}
}
