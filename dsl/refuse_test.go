package dsl_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gcustom"
	"github.com/onsi/gomega/gstruct"

	. "github.com/flowctl/flowctl/dsl"
)

// ownMatcher is a user's, made of one of Gomega's.
type ownMatcher struct{ OmegaMatcher }

func (m ownMatcher) Match(actual any) (bool, error) {
	return m.OmegaMatcher.Match(actual.(*Locator).Read())
}

var _ = Describe("Gomega's matchers", Ordered, ContinueOnFailure, func() {
	var page *Page
	BeforeAll(func() { page = shop() })

	DescribeTable("are refused for a locator", func(matcher OmegaMatcher, name, meant string) {
		for _, should := range []func(OmegaMatcher, ...Option){page.CSS("h1").Should, page.CSS("h1").ShouldNot} {
			Expect(failureOf(func() { should(matcher) })).To(And(HavePrefix(name+" is Gomega's"), ContainSubstring("fix: use "+meant)))
		}
	},
		func(_ OmegaMatcher, name, _ string) string { return name },
		Entry(nil, ContainSubstring("Tea"), "ContainSubstring", "ContainText"),
		Entry(nil, Equal("Tea shop"), "Equal", "HaveText"),
		Entry(nil, MatchRegexp("h1"), "MatchRegexp", "HaveText(regexp"),
		Entry(nil, HaveValue(Equal("x")), "HaveValue", "HaveInputValue"),
		Entry(nil, HaveLen(1), "HaveLen", "HaveCount"),
		Entry(nil, gstruct.PointTo(BeZero()), "Pointer", "HaveText"),
		Entry(nil, Not(BeNil()), "BeNil", "Exist"),
		Entry(nil, SatisfyAll(BeVisible(), Not(HavePrefix("x"))), "HavePrefix", "HaveText(HavePrefix(...))"),
		Entry(nil, SatisfyAny(BeVisible(), HaveSuffix("x")), "HaveSuffix", "HaveText(HaveSuffix(...))"),
		Entry(nil, WithTransform((*Locator).First, ContainSubstring("x")), "ContainSubstring", "ContainText"),
		Entry(nil, WithTransform(func(same any) any { return same }, Equal("x")), "Equal", "HaveText"),
		Entry(nil, HaveField("First()", "x"), "Equal", "HaveText"),
	)

	It("are refused for a page", func() {
		Expect(failureOf(func() { page.ShouldNot(Equal("/")) })).To(ContainSubstring("HaveURL(Equal(...))"))
	})

	It("are refused when they combine nothing", func() {
		Expect(failureOf(func() { page.Should(And()) })).To(ContainSubstring("checks nothing"))
		Expect(failureOf(func() { page.ShouldNot(Or()) })).To(ContainSubstring("checks nothing"))
	})

	It("work in a user's own matcher", func() {
		read := func(l *Locator) string { return l.Read() }
		for _, is := range []func(string) OmegaMatcher{
			func(text string) OmegaMatcher { return ownMatcher{Equal(text)} },
			func(text string) OmegaMatcher { return WithTransform(read, Equal(text)) },
			func(text string) OmegaMatcher { return WithTransform((*Locator).First, HaveText(text)) },
			func(text string) OmegaMatcher { return Satisfy(func(l *Locator) bool { return read(l) == text }) },
			func(text string) OmegaMatcher {
				return gcustom.MakeMatcher(func(l *Locator) (bool, error) { return read(l) == text, nil })
			},
		} {
			page.CSS("h1").Should(is("Tea shop"))
			page.CSS("h1").ShouldNot(is("Coffee"))
			Expect(failureOf(func() { page.CSS("h1").Should(is("Coffee"), briefly) })).To(ContainSubstring("did not hold"))
		}
		page.Should(HaveField("URL()", HavePrefix("http")))
	})

	It("do not pass by comparing values of two types", func() {
		for _, never := range []OmegaMatcher{
			HaveClass(Equal("bold")), HaveCount(Equal(int64(1))), HaveText(Or(Equal(42))), HaveAttr("class", BeNil()),
			HaveText(ContainElement(42)), HaveText(ConsistOf([]int{42})), HaveText(HaveEach(Equal(42))), HaveCount(BeElementOf("1")),
		} {
			Expect(failureOf(func() { page.CSS("h1").ShouldNot(never) })).To(ContainSubstring("can never equal"))
			Expect(failureOf(func() { Expect(page.CSS("h1")).NotTo(never) })).To(ContainSubstring("can never equal"))
		}
	})

	It("are not given the value of a select as its text", func() {
		page.Eval(`document.body.insertAdjacentHTML('beforeend', '<select id=state><option value=2>Failed</select><p id=blank></p>')`, nil)
		state := page.CSS("#state")
		Expect(failureOf(func() { state.ShouldNot(HaveText(ContainSubstring("Failed")), briefly) })).To(ContainSubstring("use ContainText"))
		state.Should(ContainText("Failed"))
		page.CSS("#blank").Should(HaveText(BeEmpty()))
	})
})
