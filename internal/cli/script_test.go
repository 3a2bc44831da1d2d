package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/flowctl/flowctl/internal/cli"
	"github.com/flowctl/flowctl/reporters"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

const commandDeadline = time.Minute

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"flowctl": func() { os.Exit(cli.Main(os.Args, os.Stdout, os.Stderr)) },
		// testserver PORT serves the working directory, until asked for /crash.
		"testserver": func() {
			http.Handle("/", http.FileServer(http.Dir(".")))
			http.HandleFunc("/crash", func(http.ResponseWriter, *http.Request) { fmt.Println("out of memory"); os.Exit(9) })
			fmt.Println(http.ListenAndServe("127.0.0.1:"+os.Args[1], nil))
			os.Exit(1)
		},
	})
}

func TestOffline(t *testing.T) { runScripts(t, "testdata/offline") }

func TestBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	runScripts(t, "testdata/browser")
}

func runScripts(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{
		Dir: dir, UpdateScripts: *update, Setup: setUp,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "signal": signal, "visits": visits, "result": checkResult,
		},
	})
}

// setUp gives a script $APP (see testApp), a free $PORT and a temporary folder of its own.
func setUp(env *testscript.Env) error {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "FLOWCTL_BROWSER"} {
		env.Setenv(name, os.Getenv(name))
	}
	temp, err := os.MkdirTemp("", "fc") // short, since the browser puts a socket in it
	if err != nil {
		return err
	}
	env.Defer(func() { _ = os.RemoveAll(temp) })
	env.Setenv("TMPDIR", temp)

	app := newTestApp()
	env.Defer(app.Close)
	env.Values["app"] = app
	env.Setenv("APP", app.URL)

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	env.Setenv("PORT", strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	return listener.Close()
}

// exits CODE ARG... runs flowctl, and checks its exit code and that it left nothing behind.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	runFlowctl(ts, args[0], args[1:], func(context.Context, *os.Process) {})
}

// signal INT|TERM once|twice ARG... is exits 130, with a signal for each request for $APP/hang.
func signal(ts *testscript.TestScript, _ bool, args []string) {
	kind := map[string]os.Signal{"INT": os.Interrupt, "TERM": syscall.SIGTERM}[args[0]]
	hanging := ts.Value("app").(*testApp).hanging
	runFlowctl(ts, "130", args[2:], func(running context.Context, process *os.Process) {
		for range map[string]int{"once": 1, "twice": 2}[args[1]] {
			select {
			case <-hanging:
				_ = process.Signal(kind)
			case <-running.Done():
			}
		}
		// A second signal that comes at once is taken for an echo of the first.
		for args[1] == "twice" && running.Err() == nil {
			<-time.After(100 * time.Millisecond)
			_ = process.Signal(kind)
		}
	})
}

func runFlowctl(ts *testscript.TestScript, wantCode string, args []string, meanwhile func(context.Context, *os.Process)) {
	ctx, cancel := context.WithTimeout(context.Background(), commandDeadline)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "flowctl", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = ts.MkAbs("."), &stdout, &stderr, time.Second
	for _, name := range []string{"PATH", "HOME", "XDG_CACHE_HOME", "GOCOVERDIR", "TMPDIR", "FLOWCTL_BROWSER", "APP", "PORT", "GREETING", "CI_NODE_INDEX", "CI_NODE_TOTAL", "CI_PROJECT_DIR"} {
		if value := ts.Getenv(name); value != "" {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	ts.Check(cmd.Start())
	go meanwhile(ctx, cmd.Process)
	err := cmd.Wait()
	_, _ = fmt.Fprint(ts.Stdout(), steady(ts, stdout.String()))
	_, _ = fmt.Fprint(ts.Stderr(), steady(ts, stderr.String()))
	if code := strconv.Itoa(cmd.ProcessState.ExitCode()); code != wantCode {
		ts.Fatalf("exit code %s, want %s (%v)", code, wantCode, err)
	}
	checkNothingLeft(ts)
}

var (
	durations = regexp.MustCompile(`(\(|, | in )[\d.]+m?s(\)| \()`)
	versions  = regexp.MustCompile(`\([^(]*\d+\.\d+\.\d+\.\d+, seed`)
)

// steady replaces what differs from run to run.
func steady(ts *testscript.TestScript, output string) string {
	output = strings.NewReplacer(ts.Getenv("APP"), "APP", ts.Getenv("WORK"), "WORK").Replace(output)
	return versions.ReplaceAllString(durations.ReplaceAllString(output, "${1}TIME${2}"), "(BROWSER, seed")
}

func checkNothingLeft(ts *testscript.TestScript) {
	temp := ts.Getenv("TMPDIR")
	if left, _ := filepath.Glob(filepath.Join(temp, "*")); len(left) > 0 {
		ts.Fatalf("left behind: %v", left)
	}
	if left, _ := filepath.Glob(ts.MkAbs(".flowctl-*")); len(left) > 0 {
		ts.Fatalf("left behind: %v", left)
	}
	ours := regexp.MustCompile(`.*(` + regexp.QuoteMeta(temp+"/") + `|testserver ` + ts.Getenv("PORT") + `).*`)
	// The system takes a moment to remove a killed process.
	for deadline := time.Now().Add(5 * time.Second); ; <-time.After(20 * time.Millisecond) {
		left := ours.Find(commandLines(ts))
		if left == nil {
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("still running: %s", left)
		}
	}
}

// commandLines lists all processes. A bare Linux has no ps.
func commandLines(ts *testscript.TestScript) []byte {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	if len(files) == 0 {
		lines, err := exec.Command("ps", "-A", "-ww", "-o", "args").Output()
		ts.Check(err)
		return lines
	}
	var lines []byte
	for _, file := range files {
		line, _ := os.ReadFile(file) // the process may have ended
		lines = append(append(lines, bytes.ReplaceAll(line, []byte{0}, []byte(" "))...), '\n')
	}
	return lines
}

// result FILE checks a JSON result against its schema, and prints it as one line.
func checkResult(ts *testscript.TestScript, _ bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &value))
	ts.Check(jsonschema.MustCompileString("result.json", string(reporters.JSONSchema())).Validate(value))
	result := value.(map[string]any)
	summary := fmt.Sprint("ok=", result["ok"])
	for _, flow := range result["flows"].([]any) {
		summary += fmt.Sprintf(" %s=%s", flow.(map[string]any)["flow"], flow.(map[string]any)["status"])
	}
	if errs, ok := result["errors"].([]any); ok {
		summary += fmt.Sprint(" errors=", len(errs))
	}
	_, _ = fmt.Fprintln(ts.Stdout(), summary)
}
