package aria

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/jsonvalue"
)

func TestParse(t *testing.T) {
	for template, want := range map[string]string{
		`- heading "A \"b\" \\" [level=1]`:         `{"role":"heading","name":{"is":"A \"b\" \\"},"states":{"level":1}}`,
		`- link /[/]a\/(?=b)/ [disabled=false]`:    `{"role":"link","name":{"matches":"[/]a\\/(?=b)"},"states":{"disabled":false}}`,
		`- 'checkbox "It''s: #1" [checked=mixed]'`: `{"role":"checkbox","name":{"is":"It's: #1"},"states":{"checked":"mixed"}}`,
		`- image ""`:               `{"role":"img","name":{"is":""}}`,
		`- cell: 1.50`:             `{"role":"cell","children":[{"role":"text","name":{"is":"1.50"}}]}`,
		`- textbox: ""`:            `{"role":"textbox","exact":true}`,
		`- text: /a+/`:             `{"role":"text","name":{"is":"/a+/","matches":"a+"}}`,
		"- link:\n  - /url: /a(b/": `{"role":"link","url":{"is":"/a(b/"}}`,
		"- list:\n  - /children: equal\n  - listitem": `{"role":"list","children":[{"role":"listitem"}],"exact":true}`,
		"- list:\n  - listitem\n  - /children: deep-equal\n  - group:\n    - /children: contain\n    - img": `{"role":"list","children":[` +
			`{"role":"listitem","exact":true},{"role":"group","children":[{"role":"img"}]}],"exact":true}`,
	} {
		root, problem := Parse(template, Literal)
		if problem != nil {
			t.Errorf("%s: %v", template, problem)
		} else if got := jsonvalue.Literal(root.Children[0]); got != want {
			t.Errorf("%s gave\n%s, want\n%s", template, got, want)
		}
	}
}

func TestProblemsHaveAPlace(t *testing.T) {
	for template, want := range map[string]string{
		"- list:\n  - listitm":               `2:5 "listitm" is not an ARIA role; did you mean "listitem"?`,
		`- button "Save" [presed]`:           `1:17 unknown attribute "presed"; did you mean "pressed"?`,
		`- 'heading "a: b" [level=x]'`:       "1:19 level needs a number",
		`- button [disabled=mixed]`:          "1:10 disabled cannot be",
		`- button [pressed] [pressed=false]`: "1:20 pressed is given twice",
		`- link "Issue #1"`:                  "1:8 the name has no closing",
		`- link /(a/`:                        "1:8 the name is not a regex",
		`- link //`:                          "1:8 the name is not a regex: it is empty",
		`- button Save`:                      `1:10 unexpected "Save"`,
		"- list\n  - listitem":               "1:8 the line before these children has no colon",
		"- list\n  - listitem: a":            "2:",
		"- generic":                          "1:3 the tree has no generic nodes",
		`- "Save"`:                           `1:3 "Save" is not an ARIA role`,
		"- text":                             "1:3 text has no value",
		`- text: ""`:                         "1:3 this text is empty",
		"- link:\n  - /url: #top":            "2:5 /url has no value",
		"- /url: /a":                         "1:3 /url belongs to no node",
		"- link:\n  - /href: a":              "2:5 unknown property",
		"- /children: same":                  "1:14 /children cannot be",
		"- /children: equal":                 "1:1 the template names nothing",
		"# later":                            "1:1 the template names nothing",
		"[]":                                 "1:1 the template names nothing",
		"button":                             "1:1 a template is a list",
		"- img\n---\n- img":                  "3:1 a template is one YAML document",
		strings.Repeat("- img\n", 10_001):    "10001:3 the template has more lines",
	} {
		if _, problem := Parse(template, Literal); problem == nil {
			t.Errorf("%.40q has no problem", template)
		} else if got := fmt.Sprintf("%d:%d %v", problem.Line, problem.Col, problem); !strings.HasPrefix(got, want) {
			t.Errorf("%.40q gave %s, want %s", template, got, want)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	for _, text := range []string{
		"Tea", "a: b", "a #b", "ends:", `"it's" \`, "${vars.x} $${y}", "- a", "[1]", "null", "007", "/", "/docs/", "*a", "&a", "é\u0007\U0001F600\ufffe", "a\nb",
	} {
		written := Write(Tree{Children: []Tree{
			{Role: "link", Name: text, URL: text, States: map[string]any{"level": 2.0, "checked": false}, Children: []Tree{{Role: "text", Name: text}}},
			{Role: "paragraph", Children: []Tree{{Role: "text", Name: text}}},
		}}, func(string) bool { return false })
		root, problem := Parse(written, func(text string, _ func(string) string) (string, bool) {
			expanded, err := new(interpolate.Budget).Expand(text, nil)
			return expanded, err == nil
		})
		if problem != nil {
			t.Errorf("%v in\n%s", problem, written)
			continue
		}
		link := root.Children[0]
		for _, got := range []*Text{link.Name, link.URL, link.Children[0].Name, root.Children[1].Children[0].Name} {
			if pattern := regexp.MustCompile(got.Matches); got.Matches == "" && *got.Is != text || got.Matches != "" && (!pattern.MatchString(text) || pattern.MatchString(text+"x")) {
				t.Errorf("%q came back as %s from\n%s", text, jsonvalue.Literal(got), written)
			}
		}
	}
}

func TestSecretsAndOverlongNamesAreLeftOut(t *testing.T) {
	got := Write(Tree{Children: []Tree{
		{Role: "link", Name: "key s3cret", URL: "/?s3cret"},
		{Role: "textbox", Name: "Key", Children: []Tree{{Role: "text", Name: "s3cret"}}},
		{Role: "row", Name: strings.Repeat("a", 1100)},
	}}, func(text string) bool { return strings.Contains(text, "s3cret") })
	if want := "- link\n- textbox \"Key\"\n- row\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestRolesAreThoseOfThePageScript(t *testing.T) {
	script, err := os.ReadFile("../../../chrome-extension/page/aria-role.js")
	if err != nil {
		t.Fatal(err)
	}
	theirs := append(strings.Fields(strings.Split(string(script), "`")[1]), "iframe")
	ours := slices.Concat(roles(), []string{"generic", "presentation"})
	slices.Sort(theirs)
	if slices.Sort(ours); !slices.Equal(ours, theirs) {
		t.Errorf("templates have\n%v\nbut pages have\n%v", ours, theirs)
	}
}
