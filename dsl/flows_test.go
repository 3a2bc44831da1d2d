package dsl_test

import (
	. "github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

var _ = Describe("RunFlow", func() {
	It("runs on the page and returns what was saved", func() {
		page := browser.NewPage()
		Expect(page.RunFlow("testdata/flows/checkout.yaml", Vars{"item": "tea"})).To(Equal(Vars{"bought": "tea", "total": 42.0}))
		page.Label("Username").Should(HaveInputValue("tea"))

		for path, message := range map[string]string{
			"flows/checkout.yaml": "vars.item", "flows/member.yaml": "use Browser.RunFlow", "flows/none.yaml": "none.yaml",
			"broken/typo.yaml": "typo.yaml:2:", "failing/wrong.yaml": "wrong.yaml:3:",
		} {
			Expect(failureOf(func() { page.RunFlow("testdata/" + path) })).To(ContainSubstring(message))
		}
		state, _ := InterceptSpecState(func() { page.RunFlow("testdata/flows/skipped.yaml") })
		Expect(state).To(Equal(types.SpecStateSkipped))
	})

	It("leaves the requests of its last action to be expected", func() {
		page := browser.NewPage()
		page.RunFlow("testdata/flows/fetch.yaml")
		page.Should(HaveRequest(Request{URL: "/api/echo"}), briefly)
	})

	It("logs in once for all the flows that name a login", func() {
		Expect(browser.RunFlow("testdata/flows/member.yaml")).To(Equal(Vars{"user": "ada"}))
		before := logins.Load()
		browser.RunFlow("testdata/flows/member.yaml")
		Expect(logins.Load()).To(Equal(before))
	})

	It("logs in once for each user of SignIn", func() {
		before := logins.Load()
		for _, user := range []string{"grace", "alan", "grace"} {
			page := browser.SignIn("testdata/flows/login.yaml", Vars{"user": user})
			page.Nav("/dashboard.html")
			Expect(page.Cookies()).To(Equal(map[string]string{"user": user}))
			page.Close()
		}
		Expect(logins.Load() - before).To(BeEquivalentTo(2))
	})
})
