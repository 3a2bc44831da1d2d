package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// A check is one row of the matrix. Its name is its key, and after a colon the form that the key takes.
type check struct{ name, yaml string }

// Each of these is true of the placed order and false of the draft, but for the denials, which are the reverse, and loaded.
// An @ stands for the scene's frame or within.
var checks = []check{
	{"url_is", `url_is: "page?placed"`},
	{"url_contains", `url_contains: placed`},
	{"url_matches", `url_matches: "placed$"`},
	{"title", `title: Order placed`},
	{"title_contains", `title_contains: placed`},
	{"text", `text: Total 50`},
	{"no_text", `no_text: Total 50`},
	{"selector", `selector: .paid`},
	{"no_selector", `no_selector: .paid`},
	{"not", `not: { selector: .paid }`},
	{"js", `js: window.paid`},
	{"equals", `equals: ["${vars.total}", "50"]`},
	{"that", `that: 'vars.total == "50"'`},
	{"loaded", `loaded: true`},
	{"aria", `aria: "- paragraph: Total 50"`},
	{"accessible", `accessible: { tags: cat.structure }`},
	{"request", `request: { url: "**/order.json" }`},
	{"request:status", `request: { url: "**/order.json", status: 200 }`},
	{"request:count", `request: { url: "**/order.json", count: 1 }`},
	{"websocket", `websocket: { sent: order placed }`},
	{"dialog", `dialog: Thank you`},
	{"console", `console: order saved`},
	{"download", `download: { name: receipt.txt }`},
	{"screenshot", `screenshot: page`},
	{"screenshot:element", `screenshot: swatch, element: { selector: "#swatch"@ }`},
	{"element", `element: { selector: "#badge"@ }`},
	{"visible", `element: { selector: "#badge"@ }, visible: true`},
	{"visible:false", `element: { selector: "#badge"@ }, visible: false`},
	{"count", `element: { selector: li@ }, count: 2`},
	{"count:0", `element: { selector: .paid@ }, count: 0`},
	{"enabled", `element: { selector: "#pay"@ }, enabled: true`},
	{"enabled:false", `element: { selector: "#pay"@ }, enabled: false`},
	{"editable", `element: { selector: "#buyer"@ }, editable: true`},
	{"editable:false", `element: { selector: "#buyer"@ }, editable: false`},
	{"checked", `element: { selector: "#agree"@ }, checked: true`},
	{"focused", `element: { selector: "#buyer"@ }, focused: true`},
	{"in_viewport", `element: { selector: "#total"@ }, in_viewport: true`},
	{"text_is", `element: { selector: "#total"@ }, text_is: Total 50`},
	{"text_is:list", `element: { selector: li@ }, text_is: [Tea, Milk]`},
	{"text_contains", `element: { selector: "#total"@ }, text_contains: "50"`},
	{"text_contains:list", `element: { selector: li@ }, text_contains: [Te, Mi]`},
	{"text_matches", `element: { selector: "#total"@ }, text_matches: "5\\d$"`},
	{"value", `element: { selector: "#buyer"@ }, value: Ada`},
	{"attr", `element: { selector: "#total"@ }, attr: { lang: en }`},
	{"attr:null", `element: { selector: "#total"@ }, attr: { lang: null }`},
	{"css", `element: { selector: "#total"@ }, css: { position: static }`},
	{"class", `element: { selector: "#total"@ }, class: paid`},
	{"class:list", `element: { selector: li@ }, class: [hot, cold]`},
	{"aria:element", `element: { selector: ul@ }, aria: "- list:\n  - listitem: Tea\n  - listitem: Milk"`},
	{"accessible:element", `element: { selector: ul@ }, accessible: { tags: cat.structure }`},
	{"that:count", `element: { selector: li@ }, that: count == 2`},
	{"that:none", `element: { selector: .paid@ }, that: count == 0`},
	{"that:text", `element: { selector: "#total"@ }, that: 'text == "Total 50"'`},
}

// modifiers are the expectation keys that check nothing by themselves.
var modifiers = []string{"mask", "max_diff"}

// groups are the names that a scene may use for several rows.
var groups = map[string]string{
	"PAGE":       "url_is url_contains url_matches title title_contains text selector js screenshot aria",
	"VARS":       "equals that",
	"PAGE_DENY":  "no_text no_selector not",
	"EVENTS":     "request request:status request:count websocket dialog console download",
	"SHOWN":      "element visible",
	"WORDS":      "text_is text_is:list text_contains text_contains:list text_matches aria:element",
	"STATE":      "enabled editable checked focused in_viewport value attr css class class:list",
	"STATE_DENY": "enabled:false editable:false attr:null",
	"ELEMENT":    "SHOWN WORDS STATE count screenshot:element accessible:element that:count that:text",
	"DENY":       "STATE_DENY visible:false count:0 that:none",
}

// A verdict is what a check must do as expect, as expect under not, as if, and as if under not. An empty one is not run.
type verdict [4]string

var (
	holds   = verdict{"pass", "fail", "pass", "skip"}
	refuted = verdict{"fail", "pass", "skip", "pass"}
	// What cannot be seen is neither true nor false.
	unseen = verdict{"fail", "fail", "error", "error"}
	// Under not the element must still be there, but for visible and count in an if.
	lacking = verdict{"fail", "fail", "skip", "skip"}
	gone    = verdict{"fail", "fail", "skip", "pass"}
	// No picture can be taken of what does not show, so none differs from the baseline.
	unpictured = verdict{"fail", "fail", "skip", "error"}
	// An expect runs out of time on a document that is still arriving, and an if waits for the rest.
	willHold = verdict{"fail", "fail", "pass", "skip"}
	willFail = verdict{"fail", "fail", "skip", "pass"}
	// The check does not look where this scene differs from one that has it.
	elsewhere = verdict{}
)

// doubted puts a doubt on the expect that passes. An if only asks, so it has none.
func doubted(v verdict, code string) verdict {
	v[slices.Index(v[:2], "pass")] += " " + code
	return v
}

// A rule gives rows and groups their verdict. A later rule beats an earlier one.
type rule struct {
	rows    string
	verdict verdict
}

var (
	placedRules = []rule{{"PAGE EVENTS ELEMENT VARS accessible loaded", holds}, {"PAGE_DENY DENY", refuted}}
	draftRules  = []rule{{"PAGE EVENTS ELEMENT VARS accessible", refuted}, {"PAGE_DENY DENY loaded", holds}}
	// The page's own keys leave frames out, but the events of a frame count, and accessible looks into it.
	framedRules = with(placedRules, rule{"PAGE", refuted}, rule{"PAGE_DENY", holds})
	// Vars are compared whatever the page shows.
	errorRules = []rule{{"PAGE PAGE_DENY EVENTS ELEMENT DENY accessible loaded", unseen}, {"VARS", holds}}
	// An if waits until the document is parsed, and by then it may or may not have loaded.
	loadingRules = []rule{{"PAGE EVENTS ELEMENT accessible", willHold}, {"PAGE_DENY DENY", willFail}, {"VARS", holds}, {"loaded", verdict{"fail", "pass"}}}
	missingRules = with(draftRules, rule{"WORDS STATE STATE_DENY accessible:element", lacking}, rule{"SHOWN count that:count", gone},
		rule{"screenshot:element", unpictured}, rule{"that:text accessible", unseen})
	noScopeRules = with(missingRules, rule{"visible:false count:0 that:none", doubted(holds, "missing_scope")}, onlyElements)
	hiddenRules  = with(placedRules, rule{"SHOWN text screenshot aria", refuted}, rule{"visible:false no_text that:none", holds}, rule{"WORDS", doubted(holds, "hidden_text")},
		rule{"that:count", gone}, rule{"that:text accessible accessible:element", unseen})
	undrawnRules = with(hiddenRules, rule{"focused in_viewport", refuted}, rule{"screenshot:element", unpictured}, rule{"aria:element", lacking})
	onlyElements = rule{"PAGE PAGE_DENY EVENTS VARS accessible loaded", elsewhere}
)

func with(rules []rule, more ...rule) []rule { return slices.Concat(rules, more) }

var scenes = []scene{
	{name: "steady true", page: placed, ready: orderPlaced, rules: placedRules},
	{name: "steady false", page: draft, total: "0", rules: draftRules},

	// An if does not wait for a download to finish, so that cell has no fixed outcome.
	{name: "loading", page: draft, held: true, rules: with(loadingRules, rule{"download", verdict{"fail", "fail", "", "skip"}})},

	{name: "error page", page: placed, visit: visitDropped, why: "failed to load", rules: errorRules},
	{name: "5xx page", page: placed, visit: visit5xx, ready: orderPlaced, rules: with(placedRules,
		rule{"accessible accessible:element", doubted(holds, "server_error")})},

	{name: "display none", page: `<div hidden>` + placed + `</div>`, ready: orderPlaced, rules: undrawnRules},
	{name: "transparent", page: `<div style="opacity: 0">` + placed + `</div>`, ready: orderPlaced, rules: with(hiddenRules,
		rule{"text aria", doubted(holds, "hidden_text")}, rule{"no_text", doubted(refuted, "hidden_text")}, rule{"screenshot:element", refuted})},
	{name: "hidden frame", page: `<iframe hidden src="placed"></iframe>`, scope: inFrame, ready: orderPlaced, rules: with(undrawnRules, onlyElements),
		inFirefox: []rule{{"css", unseen}}},

	{name: "blank body", total: "0", rules: missingRules},
	{name: "missing element", page: `<h1>Basket</h1><p class="total">Nothing yet</p>`, rules: with(missingRules, onlyElements)},
	{name: "missing within", page: placed, scope: `within: "#nowhere"`, ready: orderPlaced, rules: noScopeRules},

	{name: "same-origin frame", page: frame("placed"), scope: inFrame, ready: orderPlaced, rules: framedRules},
	{name: "cross-origin frame", page: frame("{{other}}placed"), scope: inFrame, ready: orderPlaced, rules: framedRules},
	{name: "cross-origin frame false", page: frame("{{other}}draft"), scope: inFrame, rules: with(draftRules, onlyElements)},
	// Without its frame a that has no facts, not even a count.
	{name: "missing frame", page: placed, scope: inFrame, ready: orderPlaced, rules: with(noScopeRules, rule{"that:count that:none that:text", lacking})},
	{name: "loading frame", page: heldFrame("{{other}}draft"), scope: inFrame, held: true, rules: with(loadingRules, onlyElements)},
	{name: "unanswered frame", page: heldFrame("unanswered"), scope: inFrame, held: true, silent: true, rules: with(loadingRules, onlyElements)},
	{name: "error page in a frame", page: frame("/drop"), scope: inFrame, why: "failed to load", rules: with(errorRules, onlyElements)},

	{name: "flooded true", page: flood + placed, ready: orderPlaced, rules: placedRules},
	{name: "flooded false", page: flood + draft, total: "0", rules: draftRules},
}

func rowsOf(names string) []string {
	var rows []string
	for name := range strings.FieldsSeq(names) {
		if members, isGroup := groups[name]; isGroup {
			rows = append(rows, rowsOf(members)...)
		} else {
			rows = append(rows, name)
		}
	}
	return rows
}

func (sc scene) verdicts() map[string]verdict {
	verdicts := map[string]verdict{}
	for _, r := range sc.rules {
		for _, row := range rowsOf(r.rows) {
			verdicts[row] = r.verdict
		}
	}
	return verdicts
}

func TestMatrixHasEveryKey(t *testing.T) {
	source, err := os.ReadFile("../schema/flow.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Defs struct {
			Expectation struct{ Properties map[string]any }
		} `json:"$defs"`
	}
	if err := json.Unmarshal(source, &file); err != nil {
		t.Fatal(err)
	}
	var rows []string
	keys := slices.Clone(modifiers)
	for _, c := range checks {
		rows = append(rows, c.name)
		if !strings.Contains(c.name, ":") {
			keys = append(keys, c.name)
		}
	}
	slices.Sort(rows)
	slices.Sort(keys)
	if want := slices.Sorted(maps.Keys(file.Defs.Expectation.Properties)); !slices.Equal(keys, want) {
		t.Errorf("the matrix has the keys\n%v\nbut the schema has\n%v", keys, want)
	}
	for _, sc := range scenes {
		if judged := slices.Sorted(maps.Keys(sc.verdicts())); !slices.Equal(judged, rows) {
			t.Errorf("the scene %q has verdicts for\n%v\nbut the rows are\n%v", sc.name, judged, rows)
		}
	}
}
