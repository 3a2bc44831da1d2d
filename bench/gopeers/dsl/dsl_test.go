//go:build contender

package dsl_test

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/reporters"
	. "github.com/onsi/gomega"

	"github.com/flowctl/flowctl/bench/gopeers/workload"
	. "github.com/flowctl/flowctl/dsl"
)

func TestWorkload(t *testing.T) {
	dir := os.Getenv(workload.DirVariable)
	project, err := workload.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	var browser *Browser
	BeforeSuite(func() {
		browser = Launch(BaseURL(project.BaseURL), BrowserPath(os.Getenv(workload.BrowserVariable)), Artifacts(filepath.Join(dir, "flowctl-results")))
	})
	for _, test := range project.Tests {
		It(test.Flow, func() {
			page := browser.NewPage()
			for _, step := range test.Steps {
				play(page, step)
			}
		})
	}
	ReportAfterSuite("JUnit", func(report Report) {
		config := reporters.JunitReportConfig{OmitSuiteSetupNodes: true}
		Expect(reporters.GenerateJUnitReportWithConfig(report, filepath.Join(dir, workload.Report), config)).To(Succeed())
	})
	RegisterFailHandler(Fail)
	RunSpecs(t, "workload")
}

func play(page *Page, step workload.Step) {
	switch want := step.Expect; {
	case step.Do == "nav":
		page.Nav(step.URL)
	case step.Do == "click":
		find(page, step.Locator).Click()
	case step.Do == "check":
		find(page, step.Locator).Check()
	case step.Do == "type":
		find(page, step.Locator).Type(step.Text)
	case step.Do == "press":
		find(page, step.Locator).Press(step.Key)
	case step.Do == "select":
		find(page, step.Locator).Select(step.Value)
	case step.Do != "":
		Fail("the action " + step.Do + " is not spelled for the DSL")
	case want.TextIs != nil:
		find(page, want.Element).Should(HaveText(*want.TextIs))
	case want.Count != nil:
		find(page, want.Element).Should(HaveCount(*want.Count))
	default:
		find(page, want.Element).Should(BeVisible())
	}
}

func find(page *Page, locator workload.Locator) *Locator {
	switch {
	case locator.Label != "":
		return page.Label(locator.Label)
	case locator.Name != "":
		return page.Role(locator.Role, locator.Name)
	}
	return page.Role(locator.Role)
}
