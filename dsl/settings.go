package dsl

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/runner"
)

const (
	defaultWait      = 5 * time.Second
	defaultArtifacts = "flowctl-results"
)

// Setting is an argument of [ForTest], [Launch] and [Browser.With]. [Vars] is one too.
type Setting interface{ set(*settings) }

type settings struct {
	browser browser.Options
	runner  runner.Options
	// wait is nil unless DefaultWait was given.
	wait  *time.Duration
	state *State
	// project is the path given to Project.
	project *string
	// newServer is set by BaseURL. Even at an address that was seen before, it may be a server that knows no login.
	newServer bool
}

// with returns the settings with more laid over them.
func (s settings) with(given []Setting) (settings, error) {
	s.newServer, s.browser.Args = false, slices.Clip(s.browser.Args)
	for _, setting := range given {
		if setting == nil {
			return s, errors.New("a setting is nil")
		}
		setting.set(&s)
	}
	if !slices.Contains([]string{"", "off", "on-failure", "on"}, s.runner.Trace) {
		return s, fmt.Errorf(`Trace takes "off", "on-failure" or "on", not %q`, s.runner.Trace)
	}
	if s.state != nil && !s.state.isValid() {
		return s, errors.New("WithState needs what Page.State returned")
	}
	var err error
	// Reports name files by paths that hold wherever they are read.
	s.runner.Artifacts, err = filepath.Abs(cmp.Or(s.runner.Artifacts, defaultArtifacts))
	return s, err
}

type setting func(*settings)

func (f setting) set(s *settings) { f(s) }

// BaseURL is what relative URLs resolve against. It beats a flow's own base_url.
func BaseURL(url string) Setting {
	return setting(func(s *settings) { s.runner.BaseURL, s.newServer = url, true })
}

// Project takes the settings, defaults and named locators of a flowctl.yaml, starts its web servers and runs its
// setup flows. path is that file, or a folder to search upwards from. Other settings beat the file's.
func Project(path string) Setting { return setting(func(s *settings) { s.project = &path }) }

// Trace keeps the page's DOM, console and requests for each call: "on-failure", "on" or "off".
// A test whose trace is kept gets an HTML report among the [Artifacts].
func Trace(when string) Setting { return setting(func(s *settings) { s.runner.Trace = when }) }

// BrowserPath is a program, a command name, "firefox" or "shell". The default is FLOWCTL_BROWSER, or else the first one found.
func BrowserPath(path string) Setting { return setting(func(s *settings) { s.browser.Path = path }) }

// BrowserArgs adds to the browser's command line.
func BrowserArgs(args ...string) Setting {
	return setting(func(s *settings) { s.browser.Args = append(s.browser.Args, args...) })
}

// Headed shows the browser's window.
func Headed() Setting { return setting(func(s *settings) { s.browser.Headed = true }) }

// SlowMo pauses before each action.
func SlowMo(pause time.Duration) Setting {
	return setting(func(s *settings) { s.runner.SlowMo = pause })
}

// Proxy sends the traffic of pages and of [Page.HTTP] through a proxy.
func Proxy(url string) Setting {
	return setting(func(s *settings) { s.browser.Proxy, s.runner.Proxy = url, url })
}

// IgnoreHTTPSErrors accepts any certificate, such as that of httptest.NewTLSServer.
func IgnoreHTTPSErrors() Setting {
	return setting(func(s *settings) { s.browser.IgnoreHTTPSErrors, s.runner.IgnoreHTTPSErrors = true, true })
}

// IsolateByContext gives every page a new browser context, in place of a tab that was reset.
func IsolateByContext() Setting {
	return setting(func(s *settings) { s.browser.Isolation = browser.IsolateByContext })
}

// TestIDAttribute is the attribute that TestID reads. The default is data-testid.
func TestIDAttribute(name string) Setting {
	return setting(func(s *settings) { s.runner.TestIDAttribute = name })
}

// Artifacts is the folder for screenshots and downloads, made when first needed. The default is flowctl-results.
func Artifacts(dir string) Setting { return setting(func(s *settings) { s.runner.Artifacts = dir }) }

// UpdateSnapshots says whether to write the baselines of screenshots that are missing or differ.
func UpdateSnapshots(update bool) Setting {
	return setting(func(s *settings) { s.runner.UpdateSnapshots = update })
}

// DefaultWait is how long calls wait for a target or an expectation. The default is 5 seconds. Flows keep their own.
func DefaultWait(limit time.Duration) Setting { return setting(func(s *settings) { s.wait = &limit }) }
