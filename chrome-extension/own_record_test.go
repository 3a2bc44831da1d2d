package extension_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

const recorderBar = "flowctl-ui:not([toolbox])"

func (p panel) clickInPage(element string) {
	p.t.Helper()
	p.clickAt(decode[point](p.t, p.eval(centre+"("+element+")")))
}

func (p panel) enter(element, text string) {
	p.t.Helper()
	p.clickInPage(element)
	p.chrome.call(p.session, "Input.insertText", object{"text": text})
}

// barButton waits for a button of the recorder's bar, which also shows that the document listens.
func (p panel) barButton(name string) point {
	p.t.Helper()
	var place string
	eventually(p.t, "the bar offers "+name, func() bool {
		place = p.insideOf(recorderBar, centre+"(root.querySelector('[name="+name+"]'))")
		return place != ""
	})
	return decode[point](p.t, place)
}

func TestRecordingInOwnChromeIsSavedAndReplays(t *testing.T) {
	s := serve(t, map[string]string{
		"/": `<input id=note aria-label=Note><input id=pin type=password aria-label=PIN>
			<br><iframe id=foreign width=60 height=30 src="http://other.localhost:PORT/foreign"></iframe>
			<button id=go onclick="sessionStorage.got = note.value + pin.value; location = '/next'">Go</button>`,
		"/foreign": `<button style="position: fixed; inset: 0">Foreign</button>`,
		"/next":    `<p id=got></p><button id=more onclick="window.open('/popup')">More</button><script>got.textContent = sessionStorage.got</script>`,
		"/popup":   `<button id=agree onclick="opener.got.append('!')">Agree</button>`,
	})
	const note = `a: "b" #c ${env.X} 世界`
	c := own(t, "app.localhost")
	p := c.panelAt(s.url("app", "/"))
	p.use("build", "record")
	p.await(`!root.querySelector('.panel')`)
	p.enter("note", note)
	p.enter("pin", "hunter22")
	p.clickInPage("foreign")
	p.clickInPage("go")
	p.until("window.more")
	p.barButton("stop")
	p.clickInPage("more")
	c.registered(s.url("app", "/popup"))
	var popup panel
	for _, target := range decode[struct {
		TargetInfos []struct{ TargetID, URL string }
	}](t, c.call("", "Target.getTargets", nil)).TargetInfos {
		if target.URL == s.url("app", "/popup") {
			popup = panel{c.attach(target.TargetID)}
		}
	}
	t.Cleanup(popup.close)
	popup.barButton("stop")
	popup.clickInPage("agree")
	popup.clickAt(popup.barButton("stop"))
	popup.barButton("close")

	dir := t.TempDir()
	c.call("", "Browser.setDownloadBehavior", object{"behavior": "allow", "downloadPath": dir})
	defer c.call("", "Browser.setDownloadBehavior", object{"behavior": "default"})
	popup.clickAt(popup.barButton("save"))
	var saved []byte
	eventually(t, "the flow is saved", func() bool {
		saved, _ = os.ReadFile(filepath.Join(dir, "recording.yaml"))
		return len(saved) > 0
	})
	popup.clickAt(popup.barButton("close"))
	p.until(`!document.querySelector('` + recorderBar + `')`)
	same(t, strings.ReplaceAll(string(saved), s.port, "PORT"), `base_url: "http://app.localhost:PORT"
steps:
  - { do: nav, url: / }
  - { do: type, label: Note, text: "a: \"b\" #c $${env.X} 世界" }
  - { do: type, label: PIN, text: "${env.APP_PASSWORD}" }
  - { do: click, role: button, name: Go, expect: { url_is: /next } }
  - { do: click, role: button, name: More }
  - { do: tab_activate, url_contains: /popup }
  - { do: click, role: button, name: Agree }
`)

	outcome := "  - { do: tab_activate, index: 0, expect: { text: '" + strings.ReplaceAll(note, "${", "$${") + "secret!' } }\n"
	flows, problems := schema.Parse("recording.yaml", append(saved, outcome...), schema.LoadOptions{})
	must(t, problems.Err())
	managed, err := managedBrowser()
	must(t, err)
	result, err := runner.Run(t.Context(), managed, flows, runner.Options{Env: func(string) (string, bool) { return "secret", true }})
	must(t, err)
	if !result.OK {
		t.Errorf("the replay failed: %+v", result.Flows[0])
	}
}
