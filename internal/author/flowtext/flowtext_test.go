package flowtext_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/author/flowtext"
	"github.com/flowctl/flowctl/schema"
)

type keys = flowtext.Map

func TestLayout(t *testing.T) {
	got := flowtext.Marshal(flowtext.Flow{
		Comment: "Two\nlines",
		Keys:    keys{"base_url": "http://localhost:3000", "flow": "sign in"},
		Steps: []flowtext.Step{
			{Keys: keys{"url": "/login?next=1", "do": "nav"}},
			{Keys: keys{"do": "type", "text": flowtext.Password, "target": keys{"label": "Password", "exact": true}}},
			{Keys: keys{"do": "type", "text": "007", "target": keys{"text": "Note"}}},
			{Keys: keys{"do": "click", "target": keys{"selector": "a", "text": "Next"}}},
			{Comment: "why", Keys: keys{"do": "click", "target": `[name="go"]`, "position": map[string]int{"y": 2, "x": 1}}},
			{Keys: keys{"do": "expect", "expect": []keys{{"text": flowtext.Text{"$", flowtext.Ref("vars.price"), " ${x}"}}}}},
			{Keys: keys{"do": "eval", "code": "const a = 1\nreturn a", "save_as": "price"}},
			{Keys: keys{"do": "click", "role": "button", "name": strings.Repeat("long ", 18) + "name", "expect": keys{"count": 2, "element": "li"}}},
		},
	}, flowtext.Flow{Steps: []flowtext.Step{{Keys: keys{"do": "back"}}}})
	want := `# Two
# lines
flow: sign in
base_url: http://localhost:3000
vars: { dollar_sign: $ }
steps:
  - { do: nav, url: "/login?next=1" }
  - { do: type, label: Password, exact: true, text: "${env.APP_PASSWORD}" }
  - { do: type, target: { text: Note }, text: "007" }
  - { do: click, target: { selector: a, text: Next } }
  # why
  - { do: click, selector: '[name="go"]', position: { x: 1, y: 2 } }
  - expect: [{ text: "${vars.dollar_sign}${vars.price} $${x}" }]
  - do: eval
    code: |-
      const a = 1
      return a
    save_as: price
  - do: click
    role: button
    name: ` + strings.Repeat("long ", 18) + `name
    expect: { element: li, count: 2 }
---
steps:
  - { do: back }
`
	if string(got) != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

var pieces = append(strings.Fields(`$ ${ $${ } { ${vars.x} ${env.A} [ ] , : # - ? * & ! | > ' " % @ \ \n ~ null true No 007 1e3 0x1F .inf
	2024-01-02 1:30 << --- ... a word é 日本 😀 “ ” `+"`"),
	" ", " ", "\n", "\n", "\r", "\t", "\x00", "\x1b", "\x7f", "\u0085", "\u00a0", "\u2028", "\ufeff", "\ufffd", "\uffff", strings.Repeat("x", 70))

func TestAnyTextReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		s := ""
		for range random.IntN(7) {
			s += pieces[random.IntN(len(pieces))]
		}
		checkRoundTrip(t, s)
	}
}

func checkRoundTrip(t *testing.T, s string) {
	t.Helper()
	body := keys{s: []any{s, keys{"a": s}}}
	source := flowtext.Marshal(flowtext.Flow{Comment: s, Keys: keys{"desc": s}, Steps: []flowtext.Step{
		{Comment: s, Keys: keys{"do": "type", "target": keys{"label": "a" + s}, "text": s, "desc": s}},
		{Keys: keys{"do": "log", "text": flowtext.Text{s, flowtext.Ref("env.A"), s, s}}},
		{Keys: keys{"do": "http", "url": "/", "json": body}},
	}})
	flows, problems := schema.Parse("flow.yaml", source, schema.LoadOptions{})
	if problems.HasErrors() {
		t.Fatalf("%q:\n%s\n%s", s, source, problems.Render())
	}
	lookup := func(name string) (any, bool) {
		value, ok := map[string]string{"env.A": "<a>", "vars.dollar_sign": "$"}[name]
		return value, ok
	}
	got := []any{flows[0].Desc, flows[0].Steps[0].Desc}
	for _, step := range flows[0].Steps {
		args, err := step.Args(lookup)
		if err != nil {
			t.Fatalf("%q:\n%s\n%v", s, source, err)
		}
		got = append(got, args)
	}
	want := []any{s, s, keys{"target": keys{"label": "a" + s}, "text": s}, keys{"text": s + "<a>" + s + s}, keys{"url": "/", "json": body}}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s\ngot  %q\nwant %q", source, got, want)
	}
}
