//go:build unix

package dsl_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

func plainBrowser(t *testing.T, settings ...Setting) *Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	site := httptest.NewServer(http.FileServer(http.Dir("testdata/site")))
	t.Cleanup(site.Close)
	artifacts := childDir
	if artifacts == "" {
		artifacts = t.TempDir()
	}
	return ForTest(t, append([]Setting{BaseURL(site.URL), Artifacts(artifacts), DefaultWait(20 * time.Second)}, settings...)...)
}

func TestParallelTestsHavePagesOfTheirOwn(t *testing.T) {
	for _, user := range []string{"ada", "bob", "cy"} {
		t.Run(user, func(t *testing.T) {
			t.Parallel()
			page := plainBrowser(t).NewPage()
			page.Nav("/")
			page.SetStorage("user", page.Storage("user")+user)
			t.Cleanup(func() { NewWithT(t).Expect(page.Storage("user")).To(Equal(user)) })
		})
	}
}

func TestProject(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	var (
		mu  sync.Mutex
		log []string
	)
	logger := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		log = append(log, string(body))
	}))
	defer logger.Close()
	t.Run("suite", func(t *testing.T) {
		settings := []Setting{Project("testdata/project"), Vars{"log": logger.URL}, Artifacts(t.TempDir()), DefaultWait(20 * time.Second)}
		ForTest(t, settings...)
		t.Run("page", func(t *testing.T) {
			t.Parallel()
			browser := ForTest(t, settings...)
			NewWithT(t).Expect(browser.Saved()).To(HaveKeyWithValue("ticket", "ticket-Sencha"))
			page := browser.NewPage()
			page.Nav("/")
			page.Use("headline").HasText("Tea").Should(HaveText("Tea shop"))
			page.Should(SatisfyJS(`innerWidth === 700 && vars.ticket === 'ticket-Sencha'`))
			page.RunFlow("testdata/project/headline.yaml")
		})
		t.Run("flow", func(t *testing.T) {
			t.Parallel()
			NewWithT(t).Expect(ForTest(t, settings...).RunFlow("testdata/project/headline.yaml")).To(HaveKeyWithValue("headline", "Tea shop"))
		})
	})
	NewWithT(t).Expect(log).To(Equal([]string{"seed", "clean ticket-Sencha"}))
}

type shopPage struct{ *Page }

func (s shopPage) pay() { s.Text("Pya").Click(briefly) }

// These tests are meant to fail, so only the child process of TestPlainFailures runs them.
func TestChild(t *testing.T) {
	if childDir == "" {
		t.Skip("it is for a child process")
	}
	open := func(t *testing.T, settings ...Setting) *Page {
		page := plainBrowser(t, settings...).NewPage()
		page.Nav("/")
		return page
	}
	t.Run("step", func(t *testing.T) {
		t.Parallel()
		page := open(t, Trace("on-failure"))
		page.Eval(`document.body.innerHTML += '<input type=password aria-label=Word>'`, nil)
		page.Label("Word").Type("hunter2")
		shopPage{page}.pay()
		t.Log("went on")
	})
	t.Run("own", func(t *testing.T) {
		t.Parallel()
		page := open(t, Trace("on-failure"))
		defer page.Close()
		t.Error("own error")
	})
	t.Run("passes", func(t *testing.T) { open(t, Trace("on-failure")) })
	t.Run("traced", func(t *testing.T) { open(t, Trace("on")) })
	t.Run("unbound", func(t *testing.T) {
		plainBrowser(t)
		Role("button").Click()
	})
	t.Run("parent", func(t *testing.T) {
		page := open(t)
		t.Run("inner", func(t *testing.T) {
			t.Parallel()
			page.CSS("h1").Should(HaveText(Equal("Coffee")), briefly)
			page.AwaitDownload(Download{})
			page.Eval("1", new(int))
			page.CSS("li").All()
			page.RunFlow("testdata/project/none.yaml")
		})
	})
	t.Run("siblings", func(t *testing.T) {
		page := open(t)
		t.Run("first", func(*testing.T) { page.CSS("h1").Should(HaveText("Coffee"), briefly) })
		t.Run("second", func(t *testing.T) {
			ForTest(t)
			page.CSS("h1").Should(HaveText("Coffee"), briefly)
		})
	})
	t.Run("goroutine", func(t *testing.T) {
		page := open(t)
		var group sync.WaitGroup
		group.Go(shopPage{page}.pay)
		group.Wait()
	})
	t.Run("handler", func(t *testing.T) {
		page := open(t)
		handle(page, "/api/x", func(http.ResponseWriter, *http.Request) { panic("no tea") })
		page.Eval(`fetch('/api/x').catch(() => 0)`, nil)
	})
	t.Run("defaults", func(t *testing.T) {
		logger := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
		t.Cleanup(logger.Close)
		page := open(t, Project("testdata/project/flowctl.yaml"), Vars{"log": logger.URL})
		page.Eval(`console.error('leaked', vars.token)`, nil)
	})
	t.Run("noproject", func(t *testing.T) { plainBrowser(t, Project("testdata/none.yaml")) })
}

func TestChildLaunch(t *testing.T) {
	if childDir == "" {
		t.Skip("it is for a child process")
	}
	Launch()
}

func runChild(t *testing.T, test string) (output, artifacts, scratch string) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	// Chromium's socket needs a short path.
	scratch, err := os.MkdirTemp("", "dsl")
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { _ = os.RemoveAll(scratch) })
	artifacts = t.TempDir()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.timeout=3m", "-test.run=^"+test+"$")
	child.Env = append(os.Environ(), "DSL_TEST_CHILD="+artifacts, "TMPDIR="+scratch)
	text, err := child.CombinedOutput()
	t.Log(string(text))
	NewWithT(t).Expect(err).To(MatchError("exit status 1"))
	return string(text), artifacts, scratch
}

func TestPlainFailures(t *testing.T) {
	output, artifacts, scratch := runChild(t, "TestChild")
	g := NewWithT(t)
	for name, verdict := range map[string]string{
		"step": "FAIL", "own": "FAIL", "passes": "PASS", "traced": "PASS", "unbound": "FAIL", "parent": "FAIL", "goroutine": "FAIL",
		"siblings/second": "FAIL", "handler": "FAIL", "defaults": "FAIL", "noproject": "FAIL",
	} {
		g.Expect(output).To(ContainSubstring("--- %s: TestChild/%s ", verdict, name))
	}
	source := read(g, "fortest_test.go")
	lineOf := func(code string) string {
		before, _, _ := strings.Cut(source, code)
		return fmt.Sprintf("fortest_test.go:%d", strings.Count(before, "\n")+1)
	}
	for _, want := range []string{
		lineOf("func (s shopPage) pay") + `: Text("Pya").Click: nothing matches`, "called from " + lineOf("shopPage{page}.pay()"),
		lineOf(`Role("button").Click()`) + ": the locator belongs to no page", "Call dsl.ForTest(t) in it", "no tea", "console_error: leaked ***", "none.yaml",
	} {
		g.Expect(output).To(ContainSubstring(want))
	}
	g.Expect(output).NotTo(MatchRegexp(`went on|panic:|hunter2|hush-hush|No test is known`))

	reports, _ := filepath.Glob(filepath.Join(artifacts, "*.html"))
	g.Expect(reports).To(ConsistOf(HaveSuffix("/TestChild-step.html"), HaveSuffix("/TestChild-own.html"), HaveSuffix("/TestChild-traced.html")))
	report := read(g, filepath.Join(artifacts, "TestChild-step.html"))
	g.Expect(report).To(And(ContainSubstring(`"dom":`), ContainSubstring("page.Nav("), Not(ContainSubstring("hunter2"))))
	g.Expect(regexp.MustCompile(`ATTACHMENT\|.*/TestChild-(step|own)-.*\.png`).FindAllString(output, -1)).To(HaveLen(2))
	// The browser is still running when the tests end.
	g.Eventually(func() ([]string, error) { return filepath.Glob(scratch + "/*") }, "20s").Should(BeEmpty())
}

func TestLaunchOutsideGinkgoNamesForTest(t *testing.T) {
	output, _, _ := runChild(t, "TestChildLaunch")
	NewWithT(t).Expect(output).To(MatchRegexp(`fortest_test.go:\d+: Launch is for a Ginkgo suite.*dsl.ForTest\(t\)`))
}
