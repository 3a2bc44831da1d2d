package dsl_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

var _ = Describe("accessibility matchers", Ordered, ContinueOnFailure, func() {
	var page *Page
	BeforeAll(func() { page = shop() })

	It("match a template that tabs indent", func() {
		page.Should(MatchAria(`
			- heading "Tea shop" [level=1]
			- list:
				- listitem:
					- button "Buy"
		`))
		Expect(page.CSS("ul")).NotTo(MatchAria(`- heading "${vars.title}"`))
		Expect(failureOf(func() { page.Should(MatchAria(`- heading "Tea room" [level=1]`), briefly) })).To(ContainSubstring(`+ heading "Tea shop" [level=1]`))
	})

	It("refuse a template that is empty or misspelt", func() {
		Expect(failureOf(func() { page.Should(MatchAria("")) })).To(ContainSubstring("the aria template is empty"))
		Expect(failureOf(func() { page.ShouldNot(MatchAria("- buton")) })).To(ContainSubstring(`did you mean "button"?`))
	})

	It("run axe-core", func() {
		page.CSS("ul").Should(BeAccessible())
		page.Should(BeAccessible(AxeTags("wcag2a"), SkipRules("html-has-lang")))
		Expect(page).To(BeAccessible(Impact("critical")))
		Expect(failureOf(func() { page.Should(BeAccessible(), briefly) })).To(ContainSubstring("html-has-lang (serious)"))
	})

	It("tell loaded, editable and lists", func() {
		page.Should(BeLoaded())
		page.CSS("#user").Should(BeEditable())
		page.CSS("li").Should(ContainTexts("Green", "Black"))
		page.CSS("li").ShouldNot(ContainTexts("Black", "Green"))
		page.CSS("h1").Should(HaveClass([]string{"big"}))
		page.CSS("h1, h2").ShouldNot(HaveClass([]string{"big"}))
	})
})
