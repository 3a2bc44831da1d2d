package dsl_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

var _ = Describe("lists", Ordered, func() {
	var page *Page
	BeforeAll(func() {
		page = browser.NewPage()
		page.Nav("/lists.html")
	})

	It("lists the visible matches, as Nth counts them", func() {
		teas := page.CSS("#teas li")
		Expect(teas.Count()).To(Equal(4))
		Expect(teas.OnlyHidden().Count()).To(Equal(1))
		Expect(teas.OnlyHidden().First().Count()).To(Equal(1))
		Expect(teas.Texts()).To(Equal([]string{"Black tea loose", "Green tea bags", "Green tea loose"}))
		Expect(teas.All()).To(HaveLen(3))
		for i, tea := range teas.All() {
			Expect(tea.Read()).To(Equal(teas.Texts()[i]))
		}
		Expect(page.Label("Name").Texts()).To(Equal([]string{"Ada"}))
	})

	It("agrees with BeVisible", func() {
		Expect(page.CSS("#teas li").Visible()).To(BeTrue())
		for _, unseen := range []*Locator{page.CSS("#ghost"), page.Text("Old black"), page.Title("Hidden").Frame().Text("Inside")} {
			Expect(unseen.Count()).To(Equal(1))
			Expect(unseen.Visible()).To(BeFalse())
			Expect(unseen).NotTo(BeVisible())
		}
	})

	It("answers for no match, also in a frame that is missing", func() {
		for _, none := range []*Locator{page.CSS("#none"), page.CSS("#none").Frame().CSS("p")} {
			width := 7
			Expect(none.Eval("el.offsetWidth", &width)).To(BeFalse())
			Expect([]any{none.Count(), none.Visible(), none.Texts(), none.All(), none.Table(), width}).To(HaveEach(Or(BeZero(), BeEmpty())))
		}
		Expect(failureOf(func() { page.CSS("#none").Eval("el.remove()", nil, briefly) })).To(ContainSubstring("nothing matches"))
		Expect(failureOf(func() { page.CSS("p:nope").Count() })).To(MatchRegexp(`^CSS\("p:nope"\)\.Count: [^C]`))
		Expect(failureOf(func() { browser.NewPage().CSS("p").Count() })).To(ContainSubstring("open one with Nav first"))
	})

	It("reads tables and grids", func() {
		Expect(page.CSS("#stock").Table()).To(Equal([][]string{{"Name", "Note"}, {"Assam", ""}, {"Sencha", "inner"}}))
		Expect(page.CSS("#stock > tbody > tr").Table()).To(HaveLen(2))
		Expect(page.Role("grid").Table()).To(Equal([][]string{{"a", "b"}}))
		page.Role("grid").Eval(`(grid) => grid.querySelector('[role=gridcell]').insertAdjacentHTML('beforeend', '<input value=3><input type=checkbox>')`, nil)
		Expect(page.Role("grid").Table()).To(Equal([][]string{{"a 3", "b"}}))
		Expect(failureOf(func() { page.CSS("table").Table() })).To(ContainSubstring("ambiguous"))
		Expect(failureOf(func() { page.CSS("#cups").Table() })).To(ContainSubstring("is no table"))
	})

	It("gives list matchers the texts, and never an empty list", func() {
		cups := page.CSS("#cups li")
		cups.Should(HaveText(ConsistOf("Green cup", "Red cup")))
		cups.Should(HaveText(And(HaveLen(2), HaveEach(HaveSuffix("cup")))))
		cups.ShouldNot(HaveText(ContainElement("Blue cup")))
		Expect(failureOf(func() { cups.Should(HaveText(ConsistOf("Red cup")), briefly) })).To(ContainSubstring("Green cup"))
		Expect(failureOf(func() { page.CSS("#none li").ShouldNot(HaveText(ContainElement("x")), briefly) })).To(ContainSubstring("nothing visible matches"))
	})

	It("narrows a locator in any order", func() {
		item := page.Role("listitem")
		for want, locators := range map[string][]*Locator{
			"Green tea loose": {
				item.HasText("Green").HasText("loose"), item.HasText("tea").HasText("Green").HasText("loose"), item.Has(CSS("b")).Has(Text("loose")).HasText("Green"),
				item.HasText("Green").Nth(1).HasText("loose"),
			},
			"Red cup": {
				page.CSS("#cups").Find(Role("listitem").First().HasText("cup")), item.Nth(3).Within(CSS("#cups")), item.Nth(3).First(),
				item.And(CSS("#cups li").First()), item.HasText("cup").And(Role("listitem").HasText("Red")), item.HasText("Red cup").Nth(0).Exact(),
			},
			"": {
				item.First().HasText("Green"), item.First().Within(CSS("#cups")), item.First().Nth(1), item.HasText("Red").HasText("tea"),
				item.HasText("Red").First().Exact(), page.CSS("ul").Has(CSS("li").First().HasText("Green")),
			},
		} {
			for _, l := range locators {
				Expect(append(l.Texts(), "")[0]).To(Equal(want), l.GomegaString())
				Expect(len(l.Texts())).To(BeNumerically("<", 2), l.GomegaString())
			}
		}
		Expect(page.CSS("ul").Has(CSS("li").First().HasText("Red")).Count()).To(Equal(1))
	})

	It("can be polled", func() {
		page.Text("More").Click()
		Eventually(page.CSS("#cups li").Texts).Should(ContainElement("Late cup"))
	})
})
