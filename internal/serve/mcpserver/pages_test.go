package mcpserver_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

// The map sends the start of the script's second line to line 42 of src/cart.ts.
const cartMap = `{"version":3,"sources":["src/cart.ts"],"names":[],"mappings":";AAyCE,0DAAA"}`

var site = map[string]string{
	"/": `<!doctype html><meta charset=utf-8><title>Shop</title><script src=/cart.js></script><script src=/inline.js></script>
		<button>Idle</button> <button onclick="pay()">Pay</button> <button onclick="refund()">Refund</button> <button onclick="fetch('/down?token=abcdef123456')">Load</button>
		<button onclick="alert('Hello')">Greet</button> <a href="/report" download="report.txt">Report</a> <a href="/other" target=_blank>Other</a>
		<button onclick="setTimeout(() => { document.title = confirm('Sure?') }, 20)">Late</button>
		<button onclick="menu.hidden = false; hint.remove()">Menu</button> <p id=hint>Open the menu</p>
		<div id=menu hidden><h2>Choose</h2><button onclick="echo.textContent = 'Renamed'">Rename</button></div>
		<input aria-label=Find onkeyup="this.after('Found')"> <input type=password aria-label=Word oninput="echo.textContent = this.value"><p id=echo></p>`,
	"/cart.js":     "\nfunction pay() { throw new Error('no card') }\n//# sourceMappingURL=cart.js.map",
	"/cart.js.map": cartMap,
	"/inline.js":   "\nfunction refund() { throw new Error('no refund') }\n//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(cartMap)),
	"/report":      "tea",
	"/other":       "<!doctype html><title>Other</title><div style='height: 4000px'>Tall</div>",
	"/parts": `<!doctype html><meta charset=utf-8><style>.glyph::before { content: "\f0c7" }</style>
		<nav><button class=glyph onclick="this.after('Saved')"> Save</button><button><i class="fa fa-trash"></i></button><button><i class="fa fa-plus"></i></button>
		<button class=glyph title="Print it"></button><button data-testid=undo></button></nav>
		<main><h1>Stock</h1><table><tr><td>Tea<td><td>4</table><div draggable=true>Card</div><input type=password aria-label=Word value=hunter22>
		<svg width=99 height=50><g><rect class=port width=9 height=9 style="cursor: crosshair"/><text y=30>Node</text></g></svg></main>`,
	"/busy": `<!doctype html><script>fetch('/never')</script>`,
}

// onSite returns a call of page_call, after opening a path.
func onSite(t *testing.T, path string) (client, func(object) string) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/never" {
			<-r.Context().Done()
		} else if site[r.URL.Path] == "" {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		_, _ = io.WriteString(w, site[r.URL.Path])
	}))
	t.Cleanup(server.Close)
	c := connect(t, "stdio")
	do := func(command object) string {
		t.Helper()
		return strings.ReplaceAll(c.call(t, "page_call", command), server.URL, "")
	}
	do(object{"action": "nav", "url": server.URL + path})
	return c, do
}

func click(text string, expect object) object {
	command := object{"action": "click", "text": text}
	if expect != nil {
		command["expect"] = expect
	}
	return command
}

func TestACallTellsItsEffects(t *testing.T) {
	c, do := onSite(t, "/")
	const quiet = `{"ok":true,"url":"/"}`
	for _, call := range []struct {
		command object
		want    string
	}{
		{click("Idle", nil), quiet},
		{click("Pay", nil), `{"errors":["uncaught Error: no card (/src/cart.ts:42:3)"]}`},
		{click("Refund", nil), `{"errors":["uncaught Error: no refund (/src/cart.ts:42:3)"]}`},
		{click("Load", object{"request": object{"status": 503}}), `"failed_requests":["/down?token=[redacted] answered 503"]`},
		{click("Greet", nil), `{"dialogs":["alert \"Hello\""]}`},
		{click("Report", object{"download": object{"name": "report.txt"}}), `{"downloads":["report.txt"]}`},
		{click("Menu", nil), `{"appeared":["Choose","[1] <button> Rename"],"went":["Open the menu"]}`},
		{object{"action": "click", "bid": 1}, `{"appeared":["Renamed"]}`},
		{object{"action": "type", "label": "Word", "text": "opensesame"}, `{"appeared":["***"],"went":["Renamed"]}`},
		{click("Other", nil), `{"new_tabs":["index 1: /other"]}`},
		{click("Idle", nil), quiet},
		{object{"action": "click", "text": "Late", "dialog": "accept"}, `"ok":true`},
		{object{"action": "expect", "dialog": "accept", "expect": object{"title": "true"}}, `"ok":true`},
		{object{"action": "click", "text": "Pay", "expect": object{"text": "Paid"}, "max_wait_ms": 0}, "no card"},
	} {
		bt.Contains(t, do(call.command), call.want)
	}

	do(object{"action": "nav", "url": "/other"})
	bt.Contains(t, c.call(t, "page_logs", object{"q": "no card"}), `"page":"http`, `/src/cart.ts:42:3`)
	bt.Lacks(t, do(object{"action": "plog"}), "no card")
	c.call(t, "page_logs", object{"clear": true})
	bt.Lacks(t, c.call(t, "page_logs", nil), "no card")
}

func TestAFailureAfterKeylessTextSuggestsKeys(t *testing.T) {
	_, do := onSite(t, "/")
	find := object{"action": "type", "label": "Find", "text": "tea", "expect": object{"text": "Found"}, "max_wait_ms": 0}
	bt.Contains(t, do(find), "error: ", "keys: true")
	do(object{"action": "reload"})
	bt.Lacks(t, do(object{"action": "click", "text": "None", "auto_wait_ms": 0}), "keys: true")
	find["keys"] = true
	bt.Contains(t, do(find), `"ok":true`)
}

func TestSnapshotsAndExportsOfPartsAndIcons(t *testing.T) {
	c, do := onSite(t, "/parts")
	whole := c.call(t, "page_snapshot", nil)
	bt.Contains(t, whole, `[1] <button> Save`, `[2] <button icon=fa-trash>`, `<button title=\"Print it\">`, `<button data-testid=undo>`,
		`<div draggable> Card`, `<rect class=port> (in \"Node\")`, `Tea (empty) 4`)
	bt.Lacks(t, whole, "\uf0c7", "loading")
	bt.Lacks(t, c.call(t, "page_snapshot", object{"role": "main"}), "Save")
	bt.Contains(t, c.call(t, "page_snapshot", object{"selector": "#none", "auto_wait_ms": 0}), "error: ", "nothing matches")

	var tree struct{ Aria string }
	bt.Must(t, json.Unmarshal([]byte(c.call(t, "page_snapshot", object{"role": "main", "format": "aria"})), &tree))
	bt.Contains(t, tree.Aria, `- heading "Stock" [level=1]`)
	bt.Lacks(t, tree.Aria, "hunter22", "Save")
	bt.Contains(t, do(object{"action": "expect", "expect": object{"aria": tree.Aria}}), `"ok":true`)

	do(object{"action": "click", "bid": 1})
	first := c.call(t, "flow", object{"op": "export"})
	bt.Contains(t, first, "role: button, name: Save }", "export since 3")
	do(object{"action": "click", "bid": 2})
	later := c.call(t, "flow", object{"op": "export", "since": 3})
	bt.Contains(t, later, "url: /parts", ".fa-trash")
	bt.Lacks(t, later, "Save")
	bt.Contains(t, c.call(t, "flow", object{"op": "run", "yaml": later, "fresh": true}), `"ok":true`)
	bt.Contains(t, c.call(t, "flow", object{"op": "export", "since": "4"}), "error: ", "nothing to export")
	bt.Contains(t, c.call(t, "flow", object{"op": "export", "since": "soon"}), "error: ", `"nav"`)

	do(object{"action": "nav", "url": "/busy"})
	bt.Contains(t, c.call(t, "page_snapshot", nil), `"loading":"no answer yet to http`)
	bt.Lacks(t, c.call(t, "flow", object{"op": "export", "since": "nav"}), "/parts")
}

func TestAPictureIsScaledAndItsFileIsNot(t *testing.T) {
	c, _ := onSite(t, "/other")
	reply, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "page_call", Arguments: object{"action": "screenshot", "full_page": true}})
	bt.Must(t, err)
	file, err := os.ReadFile(regexp.MustCompile(`"files":\["(.*?)"`).FindStringSubmatch(reply.Content[0].(*mcp.TextContent).Text)[1])
	bt.Must(t, err)
	sent, err := png.DecodeConfig(bytes.NewReader(reply.Content[1].(*mcp.ImageContent).Data))
	bt.Must(t, err)
	kept, err := png.DecodeConfig(bytes.NewReader(file))
	bt.Must(t, err)
	if sent.Height != 1568 || kept.Height < 4000 || sent.Width != kept.Width*1568/kept.Height {
		t.Errorf("sent %+v of %+v", sent, kept)
	}
}

func TestNoObjectOfAToolLacksProperties(t *testing.T) {
	listed, err := connect(t, "stdio").ListTools(t.Context(), nil)
	bt.Must(t, err)
	var check func(name string, schema any)
	check = func(name string, schema any) {
		fields, _ := schema.(object)
		properties, _ := fields["properties"].(object)
		if fields["type"] == "object" && len(properties) == 0 {
			t.Errorf("%s has no properties", name)
		}
		for key, inner := range properties {
			check(name+"."+key, inner)
		}
	}
	for _, tool := range listed.Tools {
		check(tool.Name, tool.InputSchema)
	}
}
