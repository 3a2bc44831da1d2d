package cli

import (
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/flowctl/flowctl/project"
)

// flags holds a command line. A flag that has a config key is kept in that key's field.
type flags struct {
	set   *pflag.FlagSet
	given project.Overrides

	page string
	list bool
}

func newFlags(set *pflag.FlagSet) *flags {
	set.SortFlags = false
	return &flags{set: set}
}

// load returns a project even with an error: it says where the error must be reported.
func (f *flags) load() (*project.Project, error) { return f.loadWith(func(*project.Overrides) {}) }

func (f *flags) loadWith(adjust func(*project.Overrides)) (*project.Project, error) {
	overrides := f.given
	adjust(&overrides)
	f.set.Visit(func(flag *pflag.Flag) { overrides.Explicit = append(overrides.Explicit, flag.Name) })
	return project.Load("", overrides)
}

func (f *flags) addFormats() {
	f.set.StringVar(&f.given.JUnit, "junit", "", "write JUnit XML to `FILE` (- is stdout)")
	f.set.BoolVar(&f.given.JUnitStrict, "junit-strict", false, "leave out of the JUnit report what junit-10.xsd forbids")
	f.set.StringVar(&f.given.TAP, "tap", "", "write TAP to `FILE` (- is stdout)")
	f.set.StringVar(&f.given.JSON, "json", "", "write the JSON result to `FILE` (- is stdout)")
	f.set.StringVar(&f.given.HTML, "html", "", "write the HTML report to `FILE` (- is stdout)")
}

func (f *flags) addReports() {
	f.addFormats()
	f.set.StringVar(&f.given.Trace, "trace", "", "`WHEN` to keep each step's DOM, console and requests: off (default), on-failure or on")
	f.set.StringVar(&f.given.Artifacts, "artifacts", "", "keep screenshots and downloads in `DIR` (default "+project.DefaultArtifacts+")")
}

func (f *flags) addTarget() {
	f.set.StringVar(&f.given.BaseURL, "base-url", "", "resolve relative URLs against `URL`")
	f.set.StringVar(&f.given.Serve, "serve", "", "serve the files of `DIR` on a free port, as the base URL")
}

func (f *flags) addValues() {
	f.set.StringArrayVar(&f.given.Var, "var", nil, "set a var, as `NAME=VALUE` (repeatable)")
	f.addConfig()
}

func (f *flags) addConfig() {
	f.set.StringVar(&f.given.EnvFile, "env-file", "", "read ${env.X} from `FILE` before the environment")
	f.set.StringVar(&f.given.File, "config", "", "use `FILE` instead of the nearest flowctl.yaml")
}

func (f *flags) addChoice() {
	f.set.StringArrayVar(&f.given.Project, "project", nil, "run only the config's project `NAME` (repeatable)")
	f.set.StringArrayVar(&f.given.Tag, "tag", nil, "run only flows with `TAG` (repeatable: any of them)")
	f.set.StringArrayVar(&f.given.SkipTag, "skip-tag", nil, "leave out flows with `TAG` (repeatable)")
	f.set.StringVar(&f.given.Grep, "grep", "", "run only flows whose name or file matches `REGEX`")
	f.set.BoolVar(&f.given.LastFailed, "last-failed", false, "run only the tests that failed when they last ran")
	f.set.StringVar(&f.given.Shard, "shard", "", "run only part `I/N` of the tests; auto and auto/N read the CI's variables")
	f.set.StringVar(&f.given.Timings, "timings", "", "balance shards by the times in the JSON result `FILE`")
	f.set.BoolVar(&f.list, "list", false, "list the tests instead of running them")
	f.set.StringVar(&f.given.FromStep, "from-step", "", "start at the step with this `ID`")
}

func (f *flags) addWorkers() {
	f.set.Var((*workersFlag)(&f.given.Workers), "workers", "run `N` tests at once (default: the number of CPUs, at most 8); auto adds more while there is room")
}

func (f *flags) addExecution() {
	f.addWorkers()
	f.set.IntVar(&f.given.Retries, "retries", 0, "run a failed test again, up to `N` times; one that then passes is flaky")
	f.set.BoolVar(&f.given.FailOnFlaky, "fail-on-flaky", false, "fail the run if a test was flaky")
	f.set.IntVar(&f.given.Repeat, "repeat", 0, "run each test `N` times")
	f.set.BoolVar(&f.given.Stress, "stress", false, "repeat each test (default: 20 times) with a slow CPU and delayed requests")
	f.set.BoolVar(&f.given.FailFast, "fail-fast", false, "stop the run at the first failed test")
	f.set.BoolVar(&f.given.KeepGoing, "keep-going", false, "run the rest of a flow after a failed step")
	f.set.Var((*durationFlag)(&f.given.Timeout), "timeout", "fail a flow or row after `DURATION`, such as 90s, whatever its timeout_ms")
	f.set.StringVar(&f.given.Isolation, "isolation", "", "`MODE` between tests: reset the tab (default), or use a new browser context")
	f.set.StringVar(&f.given.Seed, "seed", "", "derive fixtures and stress from `SEED` (default: a random one)")
	f.set.BoolVar(&f.given.Watch, "watch", false, "keep the browser open, and run the flows that each save affects")
	f.set.BoolVar(&f.given.Fix, "fix", false, "rewrite a broken locator that has one clear successor, if the flow then passes")
	f.set.BoolVar(&f.given.UpdateSnapshots, "update-snapshots", false, "write the screenshot baselines that are missing or differ, and fill in empty aria templates")
}

func (f *flags) addBrowser() {
	f.set.StringVar(&f.given.Browser, "browser", "", "use the browser at `PATH`, or shell or firefox (default: $FLOWCTL_BROWSER, else the first Chrome found)")
	f.set.StringArrayVar(&f.given.BrowserArg, "browser-arg", nil, "pass `ARG` to the browser (repeatable)")
	f.set.BoolVar(&f.given.Headed, "headed", false, "show the browser's window")
}

func (f *flags) addBrowsing() {
	f.set.Var((*durationFlag)(&f.given.SlowMo), "slow-mo", "pause for `DURATION`, such as 300ms, before each action")
	f.set.StringVar(&f.given.Proxy, "proxy", "", "send requests through the proxy at `URL`")
	f.set.BoolVar(&f.given.IgnoreHTTPSErrors, "ignore-https-errors", false, "accept any TLS certificate")
}

func addRunCompletions(cmd *cobra.Command) {
	// These fail only for a flag that does not exist.
	_ = cmd.MarkFlagDirname("artifacts")
	_ = cmd.MarkFlagDirname("serve")
	_ = cmd.MarkFlagFilename("config", "yaml", "yml")
	_ = cmd.MarkFlagFilename("timings", "json")
	_ = cmd.RegisterFlagCompletionFunc("trace", cobra.FixedCompletions([]string{"off", "on-failure", "on"}, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("isolation", cobra.FixedCompletions([]string{"reset", "context"}, cobra.ShellCompDirectiveNoFileComp))
}

var completeFlowFiles = cobra.FixedCompletions([]string{"yaml", "yml"}, cobra.ShellCompDirectiveFilterFileExt)

// salvageFlags finds the report paths on a command line that does not parse.
func salvageFlags(args []string) *flags {
	f := newFlags(pflag.NewFlagSet("run", pflag.ContinueOnError))
	f.set.ParseErrorsAllowlist.UnknownFlags = true
	f.set.BoolP("help", "h", false, "")
	f.addReports()
	f.addConfig()
	f.set.StringVar(&f.given.Shard, "shard", "", "")
	f.set.StringVar(&f.given.Timings, "timings", "", "")
	_ = f.set.Parse(args) // what came before a second error is still of use
	return f
}

type workersFlag int

func (w *workersFlag) Type() string { return "workers" }

func (w *workersFlag) String() string {
	if *w == project.AutoWorkers {
		return "auto"
	}
	return strconv.Itoa(int(*w))
}

func (w *workersFlag) Set(text string) error {
	if text == "auto" {
		*w = project.AutoWorkers
		return nil
	}
	number, err := strconv.ParseInt(text, 0, 0)
	if err != nil {
		return errors.New("give a whole number, or auto")
	}
	*w = workersFlag(number)
	return nil
}

type durationFlag time.Duration

func (d *durationFlag) Type() string { return "duration" }

func (d *durationFlag) String() string {
	if *d == 0 {
		return "0"
	}
	return time.Duration(*d).String()
}

func (d *durationFlag) Set(text string) error {
	value, err := time.ParseDuration(text)
	if _, notNumber := strconv.ParseUint(text, 10, 64); err != nil && notNumber == nil {
		return errors.New("it needs a unit, as in " + text + "ms or " + text + "s")
	}
	if err != nil || value < 0 {
		return errors.New("it must be a duration, such as 500ms, 30s or 2m")
	}
	*d = durationFlag(value)
	return nil
}
