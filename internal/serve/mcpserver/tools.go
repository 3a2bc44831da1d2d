package mcpserver

import (
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const instructions = "Drive a browser and write tests for it. Explore with page_call (start with action nav) and page_snapshot, " +
	"then turn that into a YAML flow (flow op help, or export), run it, mend it and save it. A saved flow replays in one call, and CI runs the same file with flowctl run."

type object = map[string]any

func property(kind, description string) object {
	p := object{}
	if kind != "" {
		p["type"] = kind
	}
	if description != "" {
		p["description"] = description
	}
	return p
}

func choice(description string, values ...string) object {
	p := property("string", description)
	p["enum"] = values
	return p
}

// shape describes an object by its most used keys. Some clients refuse one with none.
func shape(description string, properties object) object {
	p := property("object", description)
	p["properties"], p["additionalProperties"] = properties, true
	return p
}

func texts(description string) object {
	p := property("array", description)
	p["items"] = anyText
	return p
}

func locator(description string) object {
	return shape(description, object{"role": anyText, "name": anyText, "text": anyText, "label": anyText, "selector": anyText})
}

func input(properties object, required ...string) object {
	schema := object{"type": "object", "properties": properties}
	if required != nil {
		schema["required"] = required
	}
	return schema
}

var (
	readOnly     = &mcp.ToolAnnotations{ReadOnlyHint: true}
	pageProperty = property("string", "A page's id or mark. Default: that of the last failed run, or the only one")
	anyText      = property("string", "")

	listPagesTool = &mcp.Tool{
		Name: "list_pages", Annotations: readOnly, InputSchema: input(object{"q": property("string", "Text to look for")}),
		Description: "List the pages that are online. With none, page_call opens one in a managed browser.",
	}
	listMarksTool = &mcp.Tool{
		Name: "list_marks", Annotations: readOnly, InputSchema: input(object{"q": property("string", "Text to look for")}),
		Description: "List marks: names that stay with a tab across navigations and restarts, offline ones too.",
	}
	snapshotTool = &mcp.Tool{
		Name: "page_snapshot", Annotations: readOnly,
		Description: "Read a page: its text, and a line for each visible interactive element. The [number] of a line is its bid for page_call. " +
			"Give bid, role with name, testid or selector to read only that part.",
		InputSchema: input(object{
			"page": pageProperty, "max": property("integer", "Elements to list (300)"), "text_max": property("integer", "Characters of text (6000; 0 for none)"),
			"bid": property("integer", ""), "role": anyText, "name": anyText, "testid": anyText, "selector": anyText,
			"format": choice("aria gives the tree that the aria check takes", "list", "aria"),
		}),
	}
	logsTool = &mcp.Tool{
		Name: "page_logs", Annotations: readOnly,
		Description: "Read a page's console lines, exceptions and failed loads, with stacks through source maps. Those from before a navigation have page.",
		InputSchema: input(object{
			"page": pageProperty, "since": property("integer", "An earlier reply's cursor"), "doc": property("string", "That reply's doc"),
			"kinds":  property("string", "Any of console,exception,rejection,resource,csp"),
			"levels": property("string", "Any of debug,log,info,warn,error"), "q": property("string", "Text to look for"),
			"limit": property("integer", ""), "text_max": property("integer", ""), "wait_ms": property("integer", "Wait for a new error, at most 20000"),
			"op": choice("", "list", "clear"), "clear": property("boolean", ""), "redact": property("boolean", ""),
		}),
	}
	flowTool = &mcp.Tool{
		Name: "flow",
		Description: "Write, run and keep YAML flows: browser tests that replay in one call. Ops: " +
			"help (the language; read it before writing a flow), export (a page's successful page_calls as a flow, passwords left out; remove the detours), " +
			"validate, run (name or yaml; or paths, tags or all for the saved suite, with its setup, as CI runs it), save (yaml; replaces a flow of that name, keeps its file's others), list, get, delete, status (run_id; with name, one flow in full) and cancel. " +
			"A run with no page uses the user's one open tab, or else a clean one. A failure gives the step, the reason, a picture " +
			"and the page, left open for the page tools, and to go on with page and from_step. After 50 s a run answers with its run_id, and goes on.",
		InputSchema: input(object{
			"op":   choice("", flowOps...),
			"name": property("string", "A flow of the library. For export, the name to give it. For help, a topic"), "yaml": property("string", "A flow's text"),
			"page": property("string", "A page's id or mark"), "vars": shape("Any values for ${vars.x}, in this run only", object{"password": anyText}),
			"paths": texts("Names, files, folders or globs"), "tags": texts(""), "all": property("boolean", ""),
			"since":     property("string", "For export: nav starts at the latest nav; a number is from the end of an earlier export"),
			"from_step": property("string", "The id of the step to start at"), "stop_on_fail": property("boolean", ""),
			"mode": choice("async answers at once with a run_id", "sync", "async"), "fresh": property("boolean", "Run in a clean tab, as CI does"),
			"run_id": anyText, "wait_ms": property("integer", "How long status waits for the end"),
		}, "op"),
	}
)

func callTool(actions []string) *mcp.Tool {
	schema := input(object{
		"page": pageProperty, "action": property("string", strings.Join(actions, " ")+" expect"),
		"url": anyText, "bid": property("integer", "An element's number in page_snapshot"),
		"role": anyText, "name": property("string", "The accessible name, with role"), "label": anyText, "selector": property("string", "CSS"),
		"text": property("string", "For type, what to enter. Otherwise finds by text"), "key": anyText, "code": anyText,
		"testid": anyText, "value": property("string", "For select, the option"),
		"within":       locator("Looks only inside this, as in {role: row, text: Tea}"),
		"dialog":       choice("The answer to a confirm that the action opens (dismiss)", "accept", "dismiss"),
		"auto_wait_ms": property("integer", "How long to wait for the target (5000)"),
		"max_wait_ms":  property("integer", "How long to wait for expect (5000)"),
		"expect": shape("Waits until it holds. It takes any check of a flow", object{
			"text": anyText, "no_text": anyText, "url_contains": anyText, "element": locator("For the keys that follow"),
			"visible": property("boolean", ""), "text_is": anyText, "text_contains": anyText, "value": anyText, "count": property("integer", ""),
		}),
		"cmd":     shape("May hold these keys instead", object{"action": anyText}),
		"timeout": property("number", "Seconds until the whole call is cancelled (30, at most 120). Keep it above the waits"),
	}, "action")
	schema["additionalProperties"] = true
	return &mcp.Tool{
		Name: "page_call", InputSchema: schema,
		Description: "Do one action on a page, with real input, once its target is ready. It takes the keys of a flow step (flow op help lists all): " +
			"nav {url}, click {bid}, type {bid, text}, select {bid, value}, check {bid}, press {key}, drag {bid, to: {bid}}, read {bid}, eval {code}, screenshot. " +
			"In place of bid: role with name, label, text, testid or selector. " +
			"The reply's effects name errors, failed requests, dialogs, downloads, new tabs, and what appeared (with bids) and went. " +
			"It does not wait for a slow page: add expect for that, which export keeps as a check.",
	}
}
