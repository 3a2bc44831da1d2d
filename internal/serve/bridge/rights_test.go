package bridge_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/link/peer"
	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
	"github.com/flowctl/flowctl/internal/wire"
)

const outside = "outside the flows folder"

func fileURL(path ...string) string { return "file://" + filepath.ToSlash(filepath.Join(path...)) }

func TestOnlyGrantedEnvIsRead(t *testing.T) {
	t.Setenv("PRIVATE", "not-for-flows")
	p := host(t, bridge.Options{Env: map[string]string{"GREETING": "hello", "API_TOKEN": "tok-12345"}})
	chrome := bt.Connect(t, p.Client, "a")
	bt.Contains(t, p.call(t, "a", eval("${env.GREETING}")), "a hello")
	bt.Contains(t, p.call(t, "a", eval("${env.API_TOKEN}")), "a ***")
	bt.Contains(t, p.call(t, "a", eval("${env.PRIVATE}")), "is not defined")
	bt.Contains(t, p.run(t, bridge.RunRequest{YAML: `steps: [{do: eval, code: "${env.GREETING}"}]`}), passed)
	bt.Contains(t, p.run(t, bridge.RunRequest{YAML: `steps: [{do: eval, code: "${env.PRIVATE}"}]`}), "is not defined", "--allow-env")
	bt.Lacks(t, p.run(t, bridge.RunRequest{YAML: "fixtures: {x: {env: PRIVATE}}\nsteps: [{do: eval, code: '${vars.x}'}]"}), passed)
	bt.Lacks(t, chrome.Commands("a"), "not-for-flows")
}

func TestOnlyFilesUnderTheFlowsFolderAreRead(t *testing.T) {
	granted := t.TempDir()
	p := host(t, bridge.Options{AllowDirs: []string{granted}})
	chrome := bt.Connect(t, p.Client, "a")
	for _, dir := range []string{filepath.Join(p.dir, "flows"), filepath.Join(p.dir, "flows-private"), granted} {
		bt.Write(t, dir, "rows.csv", "a\n1\n", "sub.yaml", "steps: [{do: ping}]", "calls.har",
			`{"log":{"entries":[{"request":{"method":"GET","url":"http://app.test/"},"response":{"status":200,"content":{"text":"x"}}}]}}`)
	}
	private := filepath.Join(p.dir, "flows-private")
	bt.Must(t, os.Symlink(private, filepath.Join(p.dir, "flows/link")))

	for _, flow := range []string{
		`steps: [{do: upload, selector: input, files: "%s/rows.csv"}]`,
		"vars: {dir: '%s'}\n" + `steps: [{do: upload, selector: input, files: "${vars.dir}/rows.csv"}]`,
		`steps: [{do: init_script, file: "%s/rows.csv"}]`,
		`steps: [{do: route, url: /x, file: "%s/rows.csv"}]`,
		`steps: [{do: route, har: "%s/calls.har"}]`,
		`steps: [{do: flow, file: "%s/sub.yaml"}]`,
		"data_file: '%s/rows.csv'\nsteps: [{do: ping}]",
	} {
		for dir, want := range map[string]string{".": passed, granted: passed, "../flows-private": outside, private: outside, "link": outside} {
			bt.Contains(t, p.run(t, bridge.RunRequest{YAML: fmt.Sprintf(flow, dir)}), want)
		}
	}
	bt.Contains(t, p.run(t, bridge.RunRequest{YAML: "auth: link/sub.yaml\nsteps: [{do: ping}]", Fresh: true}), outside)
	bt.Contains(t, p.call(t, "a", object{"action": "upload", "selector": "input", "files": "rows.csv"}), `"ok":true`)
	bt.Contains(t, p.call(t, "a", object{"action": "upload", "selector": "input", "files": "link/rows.csv"}), outside)
	bt.Contains(t, p.call(t, "a", object{"action": "flow", "file": "link/sub.yaml"}), outside)
	bt.Contains(t, p.call(t, "a", object{"action": "init_script", "file": "../missing.js"}), outside)

	for _, folder := range []string{"look-snapshots", "snapshots"} {
		bt.Must(t, os.Symlink(private, filepath.Join(p.dir, "flows", folder)))
	}
	bt.Contains(t, p.run(t, bridge.RunRequest{YAML: "flow: look\nsteps: [{expect: {screenshot: home}}]"}), outside)
	bt.Contains(t, p.call(t, "a", object{"expect": object{"screenshot": "home"}}), outside)
	bt.Lacks(t, chrome.Commands("a"), "flows-private", "link")
}

func TestTheLibraryFollowsNoLinkOut(t *testing.T) {
	p := host(t, bridge.Options{})
	const private = "flow: private\nsteps: [{do: ping}]"
	bt.Write(t, p.dir, "private.yaml", private, "flows/keep", "")
	bt.Must(t, os.Symlink("../private.yaml", filepath.Join(p.dir, "flows/private.yaml")))
	bt.Must(t, os.Symlink("../new.yaml", filepath.Join(p.dir, "flows/dangling.yaml")))
	_, err := p.Get("private")
	bt.Contains(t, err, "there is no flow")
	bt.Contains(t, p.run(t, bridge.RunRequest{YAML: "steps: [{do: flow, name: private}]"}), "there is no flow named")
	for _, name := range []string{"private", "dangling"} {
		_, err = p.Save(name, "steps: [{do: back}]")
		bt.Contains(t, err, outside)
	}
	if now, _ := os.ReadFile(filepath.Join(p.dir, "private.yaml")); string(now) != private || len(p.Flows()) > 0 {
		t.Errorf("the file is now %q, and the list %v", now, p.Flows())
	}
}

func TestAddressesThatLeadToFilesAreRefused(t *testing.T) {
	p := host(t, bridge.Options{})
	chrome := bt.Connect(t, p.Client, "a")
	bt.Write(t, p.dir, "private.txt", "private", "flows/page.html", "")
	bt.Must(t, os.Symlink("../private.txt", filepath.Join(p.dir, "flows/link.txt")))
	flows := fileURL(p.dir, "flows")
	for _, address := range []string{
		fileURL(p.dir, "private.txt"), "FILE:" + p.dir + "/private.txt", flows + "/../private.txt", flows + "/%2e%2e/private.txt", flows + `/..\private.txt`,
		flows + "/.\t./private.txt", flows + "/link.txt", "view-source:" + fileURL(p.dir, "private.txt"), fileURL(p.dir),
	} {
		for _, action := range []string{"nav", "tab_open", "http"} {
			bt.Contains(t, p.call(t, "a", object{"action": action, "url": address}), `"ok":false`)
		}
	}
	bt.Contains(t, p.run(t, bridge.RunRequest{YAML: "base_url: " + flows + "/\nsteps: [{do: nav, url: ../private.txt}]"}), outside)
	if got := chrome.Commands("a", "nav", "tab_open", "jar_get"); len(got) > 0 {
		t.Errorf("the tab got %v", got)
	}
	bt.Contains(t, p.call(t, "a", object{"action": "nav", "url": flows + "/page.html?a#b"}), `"ok":true`)

	chrome.Tell(t, "page_up", object{"id": "file", "url": fileURL(p.dir, "private.txt")})
	bt.Eventually(t, "the tab is listed", func() bool { return len(p.List(t.Context()).Pages) == 2 })
	guest, err := peer.Dial(t.Context(), p.Client.Addr, p.Token)
	bt.Must(t, err)
	defer guest.Close()
	lease, err := guest.Lease(t.Context(), "file")
	bt.Must(t, err)
	// Another process's commands come ready made, and get the host's rights.
	for _, command := range []wire.Command{{Action: "snapshot"}, {Action: "nav", Args: object{"url": flows + "/link.txt"}}} {
		reply, err := lease.Do(t.Context(), command)
		bt.Contains(t, textOf(t, reply, err), outside)
	}
	// A flowctl guest never sends a path, so this one speaks the protocol itself.
	bare := link.New(p.Dial(t, "/peer", nil))
	go bare.Serve(nil)
	bt.Must(t, bare.Call(t.Context(), "lease", object{"lease": 1, "page": "a"}, nil))
	var reply wire.Reply
	upload := wire.Command{Action: "upload", Args: object{"files": []object{{"path": filepath.Join(p.dir, "private.txt")}}}}
	err = bare.Call(t.Context(), "do", object{"lease": 1, "command": upload}, &reply)
	bt.Contains(t, textOf(t, reply, err), outside)
}

func TestAFlowCannotBorrowTheRightsOfTheBroker(t *testing.T) {
	p := host(t, bridge.Options{})
	bt.Connect(t, p.Client, "a")
	library := "http://" + p.Client.Addr + "/flows?token=" + p.Token
	app := httptest.NewServer(http.RedirectHandler(library, http.StatusFound))
	defer app.Close()
	guest := p.guest(t, bridge.Options{})
	for _, command := range []object{{"action": "http", "url": library}, {"action": "http", "url": app.URL}, {"action": "nav", "url": library}} {
		bt.Contains(t, guest.call(t, "a", command), "that port is the broker's")
	}
}
