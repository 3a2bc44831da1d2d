package bridge_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

func TestInAUsersOwnChrome(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/signed-in" {
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "mine", HttpOnly: true})
		}
		if r.URL.Path == "/api" {
			w.Write([]byte(r.Header.Get("Cookie")))
			return
		}
		w.Write([]byte(form + "<input type=file id=picker>"))
	}))
	defer app.Close()
	first := host(t, bridge.Options{})
	second := first.guest(t, bridge.Options{})
	bt.OpenOwnChrome(t, first.Client, app.URL+"/signed-in")
	isListed := func() bool { return len(second.List(t.Context()).Pages) == 1 }
	bt.Eventually(t, "the tab is listed", isListed)
	mark := second.List(t.Context()).Pages[0].Mark
	bt.Contains(t, second.call(t, "", eval("localStorage.a = 1; sessionStorage.b = 2; return 0")), `"ok":true`)

	bt.Write(t, second.dir, "flows/note.txt", "a note")
	report := second.report(t, bridge.RunRequest{YAML: "base_url: " + app.URL + `
max_wait_ms: 30000
steps:
  - {do: route, url: /api, body: mocked}
  - {do: nav, url: /}
  - {do: type, label: Item, text: tea}
  - {do: click, role: button, name: Order, expect: {text: Ordered tea}}
  - {do: upload, selector: "#picker", files: note.txt, expect: {js: "await picker.files[0].text() == 'a note'"}}
  - {do: tab_open, url: /other, expect: {url_contains: /other}}
  - {do: tab_close}
  - expect: {text: Ordered tea}`})
	if !report.OK {
		t.Errorf("%+v", report)
	}
	state := eval(`[await (await fetch('/api')).text(), localStorage.a, sessionStorage.b].join()`)
	bt.Contains(t, first.call(t, mark, state), "session=mine,1,2")

	bt.Must(t, first.Close(t.Context()))
	bt.Eventually(t, "the tab has come to the new host", func() bool { return strings.Contains(second.call(t, mark, state), "session=mine,1,2") })
}
