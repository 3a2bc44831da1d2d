package importer_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/author/importer"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/schema"
)

func readFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func convert(t *testing.T, source string) importer.Result {
	t.Helper()
	result, err := importer.Convert("in", []byte(source))
	if err != nil {
		t.Fatalf("%s\n%v", source, err)
	}
	return result
}

func recording(steps string) string { return `{"title": "t", "steps": [` + steps + `]}` }

// side returns a project with the tests t0, t1, ..., each written as "command|target|value; ...".
// Further parts are recorded targets, or "opens" for a command that opens the window "opened".
func side(tests ...string) string {
	var all []any
	for i, test := range tests {
		commands := []any{}
		for line := range strings.SplitSeq(test, "; ") {
			parts := strings.Split(line+"||", "|")
			command := map[string]any{"command": parts[0], "target": parts[1], "value": parts[2], "windowHandleName": "opened"}
			var targets [][]string
			for _, part := range parts[3:] {
				if part == "opens" {
					command["opensWindow"] = true
				} else if part != "" {
					targets = append(targets, []string{part, "kind"})
				}
			}
			command["targets"] = targets
			commands = append(commands, command)
		}
		all = append(all, map[string]any{"id": fmt.Sprint(i), "name": fmt.Sprint("t", i), "commands": commands})
	}
	text, _ := json.Marshal(map[string]any{"url": "http://app.test", "tests": all})
	return string(text)
}

func clickOn(selectors string) string {
	return recording(`{"type": "click", "offsetX": 3.4, "offsetY": 5, "selectors": [` + selectors + `]}`)
}

func TestTheMostLastingLocatorWins(t *testing.T) {
	for source, want := range map[string]string{
		clickOn(`"aria/Save", "#save", "[data-testid='save']"`):                   `testid: save`,
		clickOn(`"#save", "aria/Save[role=\"tab\"]"`):                             `role: tab, name: Save, exact: true`,
		clickOn(`"aria/Cart", "#app > li:nth-child(2) > a"`):                      `role: link, name: Cart, exact: true`,
		clickOn(`"#ember1234", "xpath///*[@id=\"ember1234\"]/span", "text/Save"`): `text: Save`,
		clickOn(`"#\\:r1\\:", "xpath//html/body/div[2]/input"`):                   `xpath: "/html/body/div[2]/input"`,
		clickOn(`"div:nth-child(2) > input", "text/its value"`):                   `selector: div:nth-child(2) > input`,
		clickOn(`"aria/B", "#a", "xpath///*[@id=\"b\"]", "text/B"`):               `text: B, exact: true`,
		clickOn(`["my-app", "#save"]`):                                            `selector: "#save", within: { selector: my-app }`,
		clickOn(`"main > canvas"`):                                                `selector: main > canvas, position: { x: 3, y: 5 }`,
		side("click|id=mui-1234||id=mui-1234|name=save"):                          `selector: '[name="save"]', nth: 0`,
		side("click|css=li:nth-child(2)||id=stale"):                               `selector: li:nth-child(2), nth: 0`,
		side(`click|id=a:b"c`):                                                    `selector: '[id="a:b\"c"]', nth: 0`,
	} {
		if got := string(convert(t, source).YAML); !strings.Contains(got, "{ do: click, "+want+" }") {
			t.Errorf("%s\nwant %s in\n%s", source, want, got)
		}
	}
}

func TestOnlyTheClickOnASelectedOptionIsLeftOut(t *testing.T) {
	const selected = "open|/; select|id=size|label=Large; "
	for commands, kept := range map[string]bool{
		selected + "click|css=option:nth-child(2)":                                  false,
		selected + "click|css=#size>option[value='a b']":                            false,
		selected + "click|xpath=(//option[@value='http://a/b'])[2]":                 false,
		selected + "clickAt|//select/option[contains(.,'Large')]|1,1":               false,
		selected + "click|id=large||id=large|xpath=//select/option[2]":              false,
		selected + "assertConfirmation|Sure?; acceptConfirmation; click|css=option": false,
		selected + "click|css=.option":                                              true,
		selected + "click|css=mat-option:nth-child(2)":                              true,
		selected + "click|css=option-list":                                          true,
		selected + "click|linkText=Another option":                                  true,
		selected + "click|xpath=//select[option]/../button":                         true,
		selected + "click|xpath=//a[@href='/option']":                               true,
		selected + "type|id=a|b; click|css=option":                                  true,
	} {
		result := convert(t, side(commands))
		if strings.Contains(string(result.YAML), "do: click") != kept || result.Skipped > 0 {
			t.Errorf("%s\n%s", commands, result.YAML)
		}
	}
	if warnings := convert(t, side("click|css=option")).Warnings.Render(); !strings.Contains(warnings, "change it to select") {
		t.Errorf("a lone click on an option warned: %s", warnings)
	}
}

func TestWhatIsNotConvertedIsNamedAndSkipped(t *testing.T) {
	for source, want := range map[string]string{
		recording(``): "no steps",
		recording(`{"type": "customStep", "name": "audit"}`):                                         `"audit"`,
		recording(`{"type": "teleport"}`):                                                            `"teleport"`,
		recording(`{"type": "close", "unless": 1}`):                                                  `"unless"`,
		recording(`{"type": "emulateNetworkConditions", "download": 5, "upload": 5, "latency": 9}`):  "throttle",
		recording(`{"type": "setViewport", "width": 5, "height": 5, "isMobile": true}`):              "mobile",
		recording(`{"type": "waitForElement", "selectors": ["aria/Error", "#e"], "visible": false}`): "check less",
		clickOn(`"a:contains(b)"`):                                                                   "CSS has no :contains",
		side("plugin|x"):                                                                             `"plugin"`,
		side("while|true; click|id=a; end"):                                                          "no loops",
		side("if|true; click|id=a"):                                                                  "if has no end",
		side("end"):                                                                                  "belongs to no",
		side("click|dom=document.a"):                                                                 "no known kind",
		side("select|id=a|index=2"):                                                                  "not by index",
		side("sendKeys|id=a|${KEY_ODD}"):                                                             "KEY_ODD",
		side("selectWindow|name=a"):                                                                  "names no window",
		side("if|true; selectFrame|index=0; end"):                                                    "depends on a condition",
		side("acceptAlert"):                                                                          "follows no action",
		side("run|nothing"):                                                                          "names no test",
		side("run|t1", "run|t0"):                                                                     "not fully converted",
		side("run|t1", "run|t2", "times|2; end"):                                                     "not fully converted",
		side("run|t1", "open|/; selectFrame|index=0"):                                                "ends inside a frame",
		strings.Replace(side("open|/", "open|/"), "{", `{"suites": [{"name": "s", "persistSession": true, "tests": ["1", "0"]}],`, 1): "keeps the session",
	} {
		result := convert(t, source)
		flows, _ := schema.Parse("imported.yaml", result.YAML, schema.LoadOptions{})
		if !flows[0].Skip || !strings.Contains(flows[0].SkipReason, want) || !strings.Contains(result.Warnings.Error(), want) {
			t.Errorf("%s\nwant %s in\n%s%s", source, want, result.YAML, result.Warnings.Render())
		}
	}
}

func TestPasswordsAreLeftOut(t *testing.T) {
	for _, source := range []string{
		recording(`{"type": "change", "selectors": ["aria/Password", "#a", "text/hunter2"], "value": "hunter2"}, {"type": "keyUp", "key": "§"}`),
		recording(`{"type": "click", "selectors": ["aria/Password", "text/hunter2"]}, {"type": "change", "selectors": ["#pwd"], "value": "hunter2"}`),
		side("type|id=a|hunter2|name=user_pass; assertValue|name=user_pass|hunter2; assertNotValue|id=pwd|hunter2"),
		side("sendKeys|css=[type=password]|hunter2${KEY_ENTER}"),
		side("store|hunter2|p; type|id=password|${p}; assert|p|hunter2"),
		side("run|t1; type|id=password|${p}", "store|hunter2|p"),
	} {
		result := convert(t, source)
		text := string(result.YAML) + result.Warnings.Render()
		if strings.Contains(text, "hunter2") || strings.Contains(text, "§") || strings.Contains(text, "PASSWORD_2") ||
			!strings.Contains(text, "${env.APP_PASSWORD}") || result.Skipped > 0 {
			t.Errorf("%s\n%s", source, text)
		}
	}
	if text := string(convert(t, side("type|id=passport|X123")).YAML); !strings.Contains(text, "X123") {
		t.Errorf("a passport is no password:\n%s", text)
	}
}

func TestABrokenFileGetsALocatedError(t *testing.T) {
	for source, want := range map[string]string{
		"":                               "in:1:1: the file is empty",
		"const a = 1":                    "in:1:1: this is not JSON",
		"{\n \"steps\": [\n  {},\n ]\n}": "in:4:2: this is not valid JSON",
		`{"steps": [`:                    "in:1:11: this is not valid JSON: unexpected end",
		`{"name": "a"}`:                  "in:1:1: this JSON has neither",
		`[]`:                             "in:1:1: this must be an object",
		`{"é": 1, "steps": 1}`:           `in:1:19: "steps" must be a list`,
		`{"steps": [], "steps": []}`:     `in:1:15: duplicate key "steps"`,
		"{\"steps\": [\r\n{\"type\": \"click\"}]}":         `in:2:1: click needs "selectors"`,
		`{"steps": [], "timeout": 1e9}`:                    `in:1:26: "timeout" must be`,
		`{"steps": [{"type": "close", "target": "Main"}]}`: `in:1:40: "target" must be`,
		`{"tests": []}`: "in:1:11: the project has no tests",
		`{"tests": [{"commands": [{"command": 5}]}]}`: `in:1:38: "command" must be text`,
	} {
		if _, err := importer.Convert("in", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func FuzzConvert(f *testing.F) {
	f.Add(readFile(f, "testdata/stockroom.json"))
	f.Add(readFile(f, "testdata/stockroom.side"))
	for commands := range seleniumOutcomes {
		f.Add(side(commands))
	}
	for steps := range recorderOutcomes {
		f.Add(recording(steps))
	}
	f.Fuzz(func(t *testing.T, source string) {
		result, err := importer.Convert("in", []byte(source))
		if err != nil {
			if problems, ok := errors.AsType[diag.List](err); !ok || problems[0].Line == 0 && strings.Contains(err.Error(), "would not load") {
				t.Fatal(err)
			}
			return
		}
		flows, problems := schema.Parse("imported.yaml", result.YAML, schema.LoadOptions{})
		if problems.HasErrors() || len(flows) != result.Flows || result.Skipped > 0 && len(result.Warnings) == 0 {
			t.Fatalf("%s\n%s", result.YAML, problems.Render())
		}
	})
}
