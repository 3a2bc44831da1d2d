package e2e

import (
	"cmp"
	"flag"
	"testing"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

var (
	isolation = flag.String("isolation", string(browser.IsolateByReset), "how tabs are made clean: reset or context")
	repeat    = flag.Int("repeat", 1, "how often to run each flow")
	runs      = flag.Int("runs", 0, "repeat the flows until there have been this many runs")
)

// stage is a browser and the site that it visits.
type stage struct {
	site    *site
	browser *browser.Browser
	options runner.Options
}

func newStage(t *testing.T, s *site, options browser.Options) *stage {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	options.Isolation = cmp.Or(options.Isolation, browser.Isolation(*isolation))
	launched, err := browser.Launch(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := launched.Close(); err != nil {
			t.Error(err)
		}
	})
	return &stage{site: s, browser: launched, options: runner.Options{Proxy: options.Proxy, IgnoreHTTPSErrors: options.IgnoreHTTPSErrors}}
}

func (s *stage) run(t *testing.T, sc script) runner.FlowResult {
	t.Helper()
	folder := s.site.publish(sc.Files)
	options := s.options
	options.DefaultBaseURL = s.site.url + folder
	options.DefaultVars = map[string]any{"other": s.site.otherURL + folder, "secure": s.site.secureURL + folder}
	options.KeepGoing = sc.mustFail()
	options.Artifacts = t.TempDir()
	result, err := runner.Run(t.Context(), s.browser, []*schema.Flow{sc.flow}, options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Flows[0]
}

// mustPass plays the flows of a source in one run. With 0 workers it has the runner's default.
func (s *stage) mustPass(t *testing.T, source string, workers int) {
	t.Helper()
	flows, problems := schema.Parse("flows.yaml", []byte(source), schema.LoadOptions{})
	if problems.HasErrors() {
		t.Fatal(problems.Render())
	}
	result, err := runner.Run(t.Context(), s.browser, flows, runner.Options{BaseURL: s.site.url, Workers: workers})
	if err != nil {
		t.Fatal(err)
	}
	for _, flow := range result.Flows {
		if !flow.OK {
			t.Errorf("%s: %+v", flow.Flow, flow)
		}
	}
}

func (s *stage) playAll(t *testing.T, scripts []script, rounds int) {
	for range rounds {
		for _, sc := range scriptsFor(s.browser.Engine(), scripts) {
			t.Run(sc.name, func(t *testing.T) {
				t.Parallel()
				sc.judge(t, s.run(t, sc))
			})
		}
	}
}

func TestFlows(t *testing.T) {
	scripts := loadScripts(t, "testdata", "proxy", "reset", "visual")
	rounds := max(*repeat, (*runs+len(scripts)-1)/len(scripts))
	newStage(t, startSite(t), browser.Options{}).playAll(t, scripts, rounds)
}

func TestProxyAndUntrustedCertificates(t *testing.T) {
	s := startSite(t)
	newStage(t, s, browser.Options{Proxy: s.proxyURL, IgnoreHTTPSErrors: true}).playAll(t, loadScripts(t, "testdata/proxy"), *repeat)
}
