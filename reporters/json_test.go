package reporters_test

import (
	"encoding/json"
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
	for model, described := range map[reflect.Type]object{
		reflect.TypeFor[runner.Result]():     root,
		reflect.TypeFor[runner.FlowResult](): root.Definitions["flow"],
		reflect.TypeFor[runner.RowResult]():  root.Definitions["row"],
		reflect.TypeFor[runner.StepResult](): root.Definitions["step"],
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
