package runner

import (
	"context"
	"time"

	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

// Browser gives flows their sessions. browser.Launch returns one. One that is not Chromium also has a method Engine() string.
type Browser interface {
	// Open returns a session with no cookies, storage or history. It may be called from several goroutines.
	// The session is only for NewTab: its methods are flowctl's own, and may change.
	Open(ctx context.Context) (wire.Session, error)
	// Version is the product and its version.
	Version() string
}

// Options adjusts a run. The zero value runs one test at a time and writes no files.
type Options struct {
	// Engine is ${run.browser} for a Tab: "chromium", the default, or "firefox". Elsewhere the Browser says it.
	Engine string
	// BaseURL beats the base URL of flows and projects.
	BaseURL string
	// DefaultBaseURL applies where neither the flow nor its project has one.
	DefaultBaseURL string
	// Vars beat the vars of a project and a flow's vars and fixtures; a data row beats them.
	Vars map[string]any
	// DefaultVars are a config file's: they rank as Vars do, but below a project's.
	DefaultVars map[string]any
	// Env looks up ${env.X}. The default is the process environment without PWD.
	Env func(name string) (string, bool)
	// Secrets are masked in all results, as the secrets that flows declare are.
	Secrets []string
	// Choose, if set, says which tests run. It is not asked about Setup and Teardown.
	Choose func(Test) bool
	// Retries is how often a failed test runs again, unless its flow has retries of its own.
	Retries int
	// Repeat is how often each test runs, if more than once. Each repeat's seed is one above the one before.
	Repeat int
	// Stress slows each test's CPU and delays its requests, by amounts that follow from the seed. Nothing is retried.
	Stress bool
	// FailFast interrupts the other tests once one has failed.
	FailFast bool
	// Hold, if set, keeps one failed test open. See Hold.
	Hold *Hold
	// Debugger, if set, follows the tests and may pause them. It needs Trace.
	//
	// Deprecated: It is only for flowctl itself, and may change.
	Debugger Debugger
	// Kept, if set, lets several runs share their setup and teardown flows.
	//
	// Deprecated: It is only for flowctl itself, and may change.
	Kept *Kept
	// Workers is how many tests run at once; at least 1.
	Workers int
	// MaxWorkers, if it is more, lets workers be added up to that number while CPU time and memory are left over.
	MaxWorkers int
	// KeepGoing runs the rest of a flow after a failed step, as stop_on_fail: false does.
	KeepGoing bool
	// Timeout, unless zero, replaces every flow's timeout_ms.
	Timeout time.Duration
	// FromStep is the id of the step at which flows start. Those before it are left out.
	FromStep string
	// SlowMo is a pause before each action.
	SlowMo time.Duration
	// TestIDAttribute is what the testid locator reads. The default is data-testid.
	TestIDAttribute string
	// Artifacts is the folder for screenshots and downloads, made when first needed.
	// If it is empty, pictures stay in memory and downloads are not kept.
	Artifacts string
	// Seed is for the fixtures of flows that have no seed of their own. Zero picks one.
	Seed int64
	// UpdateSnapshots writes the baselines of screenshot expectations that are missing or differ.
	UpdateSnapshots bool
	// FillAria, if set, is given the page's tree for an empty aria template, and returns the template that then stands at
	// the key. Without it an empty template is an error. Several workers may call it at once.
	//
	// Deprecated: It is only for flowctl itself, and may change.
	FillAria func(key schema.Position, template string) (string, error)
	// Axe is the path of axe-core's script or folder. The default is the nearest node_modules, or else what `flowctl install axe` got.
	Axe string
	// Proxy and IgnoreHTTPSErrors apply to http steps. The browser has its own settings.
	Proxy             string
	IgnoreHTTPSErrors bool
	// Setup runs in order before all other flows, which see what it saves and do not run if it fails.
	Setup []*schema.Flow
	// Teardown runs in order after all other flows, also after a failure or a cancellation.
	Teardown []*schema.Flow
	// Projects run after the flows given to Run, which may be none.
	Projects []Project
	// StartProject, if set, is called in turn for each of Projects that has a test, after Setup and before the project's own.
	// A browser that it returns takes the place of the run's in that project, and is the caller's to close.
	// After an error the project's flows are skipped, the others run, and the run fails.
	StartProject func(ctx context.Context, name string) (Browser, error)
	// Trace keeps the page's DOM, the console and the requests of every step: "on-failure" for failed tests, "on" for all.
	Trace string
	// FlushConsole writes a test's last line to the page's console too, for a page that outlives the test.
	//
	// Deprecated: It is only for flowctl itself, and may change.
	FlushConsole bool
	// OnStepEnd reports each of a test's own steps. It holds up the test, and several workers may call it at once.
	OnStepEnd func(StepResult)
	// OnSaved is given what each test stored with save_as, unmasked, when the test ends. Several workers may call it at once.
	OnSaved func(map[string]any)
	// OnTestStart and OnFlowEnd report progress. Calls never overlap, and they hold up a worker.
	// OnFlowEnd is called once for each entry of Result.Flows, in the order in which they end.
	OnTestStart func(Test)
	OnFlowEnd   func(FlowResult)
}

// Project is a list of flows that run under one name, with their own base URL and vars.
type Project struct {
	Name string
	// BaseURL ranks below a flow's own and above Options.DefaultBaseURL.
	BaseURL string
	Vars    map[string]any
	Flows   []*schema.Flow
	// Setup and Teardown are as in Options, for this project's flows alone. They run inside the run's own,
	// with the project's base URL and vars, and only if the project has a test.
	Setup, Teardown []*schema.Flow
}

// Test names a flow, or one of its rows.
type Test struct {
	Project string
	File    string
	Flow    string
	// Row counts from 1, and is 0 in a flow without rows.
	Row int
	// Repeat is as in FlowResult.
	Repeat int
	// Worker counts from 0.
	Worker int
}
