package bridge_test

import (
	"context"
	"encoding/json"
	"net"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

type object = map[string]any

func TestMain(m *testing.M) { bt.Main(m) }

// project is a service in a folder of its own.
type project struct {
	*bridge.Service
	bt.Client
	dir string
}

func newProject(t testing.TB, options bridge.Options) project {
	dir := t.TempDir()
	options.FlowsDir, options.Runner.Artifacts, options.Token = filepath.Join(dir, "flows"), filepath.Join(dir, "results"), "sesame"
	p := project{Service: bridge.New(options), Client: bt.Client{Token: options.Token}, dir: dir}
	t.Cleanup(func() { bt.Must(t, p.Close(context.Background())) })
	return p
}

func host(t testing.TB, options bridge.Options) project {
	p := newProject(t, options)
	bt.Must(t, p.Host(nil))
	p.Client.Addr = p.Service.Addr()
	return p
}

// guest returns another project that shares p's broker.
func (p project) guest(t testing.TB, options bridge.Options) project {
	_, port, _ := net.SplitHostPort(p.Client.Addr)
	options.Port, _ = strconv.Atoi(port)
	other := newProject(t, options)
	other.Client = p.Client
	other.Share(nil, func(string) {})
	return other
}

// call returns a command's outcome as JSON, or its refusal.
func (p project) call(t testing.TB, page string, command object) string {
	t.Helper()
	outcome, err := p.Call(t.Context(), page, command, bt.Patience)
	return textOf(t, outcome, err)
}

// run returns a run's report as JSON, or its refusal.
func (p project) run(t testing.TB, request bridge.RunRequest) string {
	t.Helper()
	run, err := p.Start(t.Context(), request)
	if err != nil {
		return textOf(t, nil, err)
	}
	return textOf(t, run.Wait(t.Context(), bt.Patience, nil).Report, nil)
}

func (p project) report(t testing.TB, request bridge.RunRequest) *bridge.Report {
	t.Helper()
	run, err := p.Start(t.Context(), request)
	bt.Must(t, err)
	return run.Wait(t.Context(), bt.Patience, nil).Report
}

func textOf(t testing.TB, value any, err error) string {
	t.Helper()
	if err != nil {
		return "refused: " + err.Error()
	}
	data, err := json.Marshal(value)
	bt.Must(t, err)
	return string(data)
}

func eval(code string) object { return object{"action": "eval", "code": code} }

const passed = `"status":"passed"`
