package bridge_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

func TestProjectsSharePagesAndNothingElse(t *testing.T) {
	first := host(t, bridge.Options{Env: map[string]string{"FIRST": "1"}})
	second := first.guest(t, bridge.Options{Env: map[string]string{"SECOND": "2"}})
	chrome := bt.Connect(t, first.Client, "a")
	bt.Write(t, first.dir, "flows/one.yaml", `steps: [{do: eval, code: "${env.FIRST}"}]`, "flows/one.txt", "one")
	bt.Write(t, second.dir, "flows/two.yaml", `steps: [{do: eval, code: "${env.SECOND}"}, {do: upload, selector: input, files: two.txt}]`, "flows/two.txt", "two")

	bt.Contains(t, second.call(t, "", eval("x")), `"a x"`)
	bt.Contains(t, first.run(t, bridge.RunRequest{Name: "one"}), passed)
	report := second.report(t, bridge.RunRequest{Name: "two"})
	bt.Contains(t, textOf(t, report, nil), passed)
	bt.Contains(t, chrome.Commands("a", "upload"), "base64:dHdv", "name:two.txt", "mime:text/plain")

	bt.Contains(t, first.run(t, bridge.RunRequest{Name: "two"}), "there is no flow")
	bt.Contains(t, second.run(t, bridge.RunRequest{Name: "one"}), "there is no flow")
	bt.Contains(t, first.call(t, "a", eval("${env.SECOND}")), "not defined")
	bt.Contains(t, second.call(t, "a", eval("${env.FIRST}")), "not defined")
	bt.Contains(t, second.call(t, "a", object{"action": "upload", "selector": "input", "files": filepath.Join(first.dir, "flows/one.txt")}), outside)
	bt.Contains(t, second.call(t, "a", object{"action": "nav", "url": fileURL(first.dir, "flows/one.txt")}), outside)
	_, err := first.Run(report.Run)
	bt.Contains(t, err, "there is no run")
}

func TestRunsNeverInterleaveOnATab(t *testing.T) {
	first := host(t, bridge.Options{})
	projects := []project{first, first.guest(t, bridge.Options{}), first.guest(t, bridge.Options{})}
	chrome := bt.Connect(t, first.Client, "a")
	const runs, steps = 9, 10
	var started []*bridge.Run
	for i := range runs {
		run, err := projects[i%len(projects)].Start(t.Context(), bridge.RunRequest{
			YAML: "steps:\n" + strings.Repeat(fmt.Sprintf("  - {do: eval, code: run%d}\n  - {do: wait, ms: 1}\n", i), steps),
		})
		bt.Must(t, err)
		started = append(started, run)
	}
	for _, run := range started {
		bt.Contains(t, textOf(t, run.Wait(t.Context(), bt.Patience, nil), nil), passed)
	}
	commands := chrome.Commands("a", "eval")
	for i, command := range commands {
		if len(commands) != runs*steps || command.Args["code"] != commands[i-i%steps].Args["code"] {
			t.Fatalf("command %d of %d is of another run", i, len(commands))
		}
	}
}

func TestAGuestTakesOverAndTheOthersJoinIt(t *testing.T) {
	first := host(t, bridge.Options{})
	guests := []project{first.guest(t, bridge.Options{}), first.guest(t, bridge.Options{})}
	chrome := bt.Connect(t, first.Client, "a")
	go func() {
		<-chrome.Hanging
		_ = first.Close(context.Background())
	}()
	bt.Contains(t, guests[0].call(t, "a", eval("hang")), `"ok":false`, "was lost")
	bt.Eventually(t, "the port is taken over", func() bool {
		connection, err := net.Dial("tcp", first.Client.Addr)
		return err == nil && connection.Close() == nil
	})
	again := bt.Connect(t, first.Client, "a")
	for _, guest := range guests {
		bt.Eventually(t, "the page is back", func() bool { return len(guest.List(t.Context()).Pages) == 1 })
		bt.Contains(t, guest.call(t, "m-a", eval("1")), `"a 1"`)
	}
	bt.Lacks(t, again.Commands("a"), "hang")
}

func TestAGuestThatDiesGivesItsPageBack(t *testing.T) {
	first := host(t, bridge.Options{})
	chrome := bt.Connect(t, first.Client, "a")
	guest := first.guest(t, bridge.Options{})
	_, err := guest.Borrow(t.Context(), "a")
	bt.Must(t, err)
	bt.Must(t, guest.Close(t.Context()))
	bt.Contains(t, first.call(t, "a", eval("1")), `"a 1"`)

	impatient, cancel := context.WithCancel(t.Context())
	go func() {
		<-chrome.Hanging
		cancel()
	}()
	_, _ = first.guest(t, bridge.Options{}).Call(impatient, "a", eval("hang"), bt.Patience)
	bt.Receive(t, chrome.Cancelled)
	bt.Contains(t, first.call(t, "a", eval("2")), `"a 2"`)
}

func TestAPortHeldByAnotherProgramIsTakenWhenItIsFree(t *testing.T) {
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	news := make(chan string, 10)
	newProject(t, bridge.Options{Port: other.Listener.Addr().(*net.TCPAddr).Port}).Share(nil, func(line string) { news <- line })
	bt.Contains(t, bt.Receive(t, news), "not a flowctl broker")
	other.Close()
	bt.Eventually(t, "it hosts", func() bool { return strings.HasPrefix(bt.Receive(t, news), "the broker is at") })
}
