package dsl_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

const doubt = "doubt(hidden_text): check a visible element"

func doubtfulPage() *Page {
	page := browser.NewPage()
	WarnOfChecks(browser, page, func() []string { return []string{doubt} })
	page.Nav("/")
	return page
}

// reportedDoubts returns those that Ginkgo will print even if the spec passes.
func reportedDoubts() (texts []string) {
	for _, entry := range CurrentSpecReport().ReportEntries {
		if entry.Name == "Doubt" && entry.Visibility == ReportEntryVisibilityAlways {
			texts = append(texts, entry.StringRepresentation())
		}
	}
	return texts
}

var _ = Describe("a doubt", func() {
	AfterEach(ForgetDoubts)

	Describe("is reported once", func() {
		AfterEach(func() { Expect(reportedDoubts()).To(ConsistOf(HaveSuffix(doubt))) })

		It("from Should", func() { doubtfulPage().Should(ContainText("Orders")) })
		It("from Expect", func() { Expect(doubtfulPage()).NotTo(ContainText("Coffee")) })
		It("from a matcher that is polled", func() { doubtfulPage().CSS("h1").Should(HaveText(HavePrefix("Tea"))) })
		It("from Consistently", func() { Consistently(doubtfulPage().CSS("#missing")).Should(HaveCount(BeZero())) })
		It("from a subflow", func() {
			path := filepath.Join(GinkgoT().TempDir(), "outer.yaml")
			Expect(os.WriteFile(path, []byte("steps: [{do: flow, file: inner.yaml}]"), 0o600)).To(Succeed())
			Expect(os.WriteFile(filepath.Join(path, "../inner.yaml"), []byte("steps: [{expect: {text: Orders}}]"), 0o600)).To(Succeed())
			doubtfulPage().RunFlow(path)
		})
	})

	Describe("is not reported", func() {
		AfterEach(func() { Expect(reportedDoubts()).To(BeEmpty()) })

		It("from a look that a later one replaced", func() {
			page, warnings := browser.NewPage(), []string{doubt}
			WarnOfChecks(browser, page, func() []string { return warnings })
			page.Nav("/")
			visible := BeVisible()
			Expect(visible.Match(page.CSS("#missing"))).To(BeFalse())
			warnings = []string{"some other warning"}
			Expect(page.CSS("h1")).To(visible)
		})
	})
})
