package dsl_test

import (
	"os"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

var _ = Describe("a page's rules", func() {
	It("dismiss what blocks a target", func() {
		page := shop()
		page.Dismiss(Role("button", "Agree to ${vars.terms}"))
		page.Eval(`document.body.insertAdjacentHTML('beforeend',
			'<button style="position: fixed; inset: 0; width: 100%" onclick="this.remove()">Agree to ${vars.terms}</button>')`, nil)
		page.Text("Later").Click()
		page.Role("status").Should(HaveText("done"))
	})

	It("allow an ambiguous target, in flows too", func() {
		page, flow := shop(), filepath.Join(GinkgoT().TempDir(), "buy.yaml")
		Expect(os.WriteFile(flow, []byte("steps: [{ do: click, text: Buy, expect: { text: green } }]"), 0o600)).To(Succeed())
		page.Strict(false)
		page.RunFlow(flow)
		page.Text("Buy").Click()
		page.Strict(true)
		failureOf(func() { page.Text("Buy").Click(briefly) })
	})

	It("fail on a fault that is not ignored", func() {
		page := shop()
		page.FailOn("console_error")
		page.Ignore("^known", "favicon")
		page.Eval("console.error('known issue')", nil)
		Expect(failureOf(func() { page.Text("Fetch").Click() })).To(ContainSubstring("console_error: it broke"))
	})

	DescribeTable("do not lose a fault to a polled matcher", func(end func(*Page)) {
		page := shop()
		page.FailOn("console_error")
		page.Ignore("favicon")
		// A probe sets the fault off, so no step is running.
		page.Eval("Object.defineProperty(document, 'title', { get() { console.error('late'); return 'read'; } }); return null", nil)
		Eventually(page).Should(HaveTitle(Equal("read")))
		Expect(failureOf(func() { end(page) })).To(ContainSubstring("console_error: late"))
	},
		Entry("Should", func(page *Page) { page.Should(HaveURL(HavePrefix("http"))) }),
		Entry("Close", (*Page).Close),
	)

	It("hear a request that fails after the last call", func() {
		page := shop()
		page.FailOn("http_5xx")
		page.Route("/api/late", Mock{Status: 500, Delay: 300 * time.Millisecond})
		page.Eval("void fetch('/api/late')", nil)
		Expect(failureOf(page.Close)).To(ContainSubstring("/api/late answered 500"))
	})

	It("are checked", func() {
		page := browser.NewPage()
		Expect(failureOf(func() { page.FailOn("page_eror") })).To(ContainSubstring("page_error"))
		Expect(failureOf(func() { page.Ignore("(") })).To(ContainSubstring("regex"))
		Expect(failureOf(func() { page.Dismiss(nil) })).To(ContainSubstring("nil"))
	})
})
