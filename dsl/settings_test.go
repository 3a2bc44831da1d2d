package dsl_test

import (
	"io"
	"net/http"
	"net/http/httptest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

var _ = Describe("With", func() {
	It("changes the base URL and the vars of its own pages alone", func() {
		own := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<title>Own</title>") }))
		DeferCleanup(own.Close)
		page := browser.With(BaseURL(own.URL), Vars{"who": "ada"}).NewPage()
		page.Nav("/")
		page.Should(And(HaveTitle("Own"), SatisfyJS(`vars.who === 'ada'`)))
		shop().Should(And(HaveTitle("Tea shop"), SatisfyJS(`vars.who === undefined`)))
	})

	It("reuses a login that was made in Go", func() {
		first := shop()
		first.HTTP(APICall{URL: "/api/login?user=ada"})
		first.SetStorage("theme", "dark")
		page := browser.With(WithState(first.State())).NewPage()
		page.Nav("/")
		Expect(page.Cookies()).To(HaveKeyWithValue("user", "ada"))
		Expect(page.Storage("theme")).To(Equal("dark"))
		Expect(shop().Cookies()).To(BeEmpty())
		Expect(failureOf(func() { browser.With(WithState(first.State())).RunFlow("testdata/flows/member.yaml") })).To(ContainSubstring("NewPage().RunFlow"))
	})

	It("refuses what it cannot do", func() {
		for message, setting := range map[string]Setting{
			"cannot change the browser's process": Headed(), "or its project": Project("."), "a setting is nil": nil,
			"what Page.State returned": WithState(nil), `not "always"`: Trace("always"),
		} {
			Expect(failureOf(func() { browser.With(setting) })).To(ContainSubstring(message))
		}
	})
})

var _ = Describe("messages", func() {
	It("name Go calls and settings", func() {
		page := shop()
		var unassigned *Page
		var unset *Locator
		for want, misuse := range map[string]func(){
			`CSS("body").Role("button", "Pya").Click: nothing matches CSS("body").Role("button", "Pya")`: func() { page.CSS("body").Role("button", "Pya").Click(briefly) },
			`Text("x").Click: Hold does not apply to this call`:                                          func() { page.Text("x").Click(Hold(1)) },
			`.Nth(9).Hover: nothing matches CSS("li").Has(ByLabel("{ role: a }")).Nth(9)`:                func() { page.CSS("li").Has(ByLabel("{ role: a }")).Nth(9).Hover(briefly) },
			`the setting UpdateSnapshots(true)`:                                                          func() { page.Should(HaveScreenshot("none"), briefly) },
			`give the browser the setting BaseURL`:                                                       func() { browser.With(BaseURL("")).NewPage().Nav("/") },
			`there is no page`:                                                                           func() { unassigned.Role("button").First().Click() },
			`a locator is nil`:                                                                           func() { unset.HasText("x").Label("y").Count() },
		} {
			Expect(failureOf(misuse)).To(ContainSubstring(want))
		}
		page.Nav("/lists.html")
		Expect(failureOf(func() { page.Role("list").Click(briefly) })).To(ContainSubstring(`is CSS("#teas")`))
		page.Eval(`document.querySelector('iframe').hidden = false`, nil)
		Expect(failureOf(func() { page.Text("Inside").Click(briefly) })).To(ContainSubstring(`start from Title("Hidden").Frame()`))
	})
})
