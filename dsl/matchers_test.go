package dsl_test

import (
	"os"
	"regexp"
	"runtime"
	"time"

	. "github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

type subject interface {
	Should(OmegaMatcher, ...Option)
	ShouldNot(OmegaMatcher, ...Option)
}

var _ = Describe("matchers", Ordered, ContinueOnFailure, func() {
	var page *Page
	BeforeAll(func() { page = shop() })
	find := func(selector string) subject {
		if selector == "" {
			return page
		}
		return page.CSS(selector)
	}
	missing := func() *Locator { return page.CSS("#missing") }

	DescribeTable("tell true from false", func(selector string, right, wrong OmegaMatcher) {
		it := find(selector)
		it.Should(right)
		it.ShouldNot(wrong)
		it.Should(Not(wrong))
		Expect(it).To(right)
		Expect(it).NotTo(wrong)
		Expect(wrong.FailureMessage(it)).NotTo(BeEmpty())
		Expect(right.NegatedFailureMessage(it)).NotTo(BeEmpty())
		if selector != "" && selector != "#missing" && selector != "#hidden" {
			Expect(wrong.Match(missing())).Error().To(MatchError(ContainSubstring("#missing")))
		}
	},
		Entry(nil, "#hidden", BeHidden(), BeVisible()),
		Entry(nil, "#hidden", Exist(), HaveCount(0)),
		Entry(nil, "#hidden", HaveText(HavePrefix("Secret")), HaveText(BeEmpty())),
		Entry(nil, "#missing", BeHidden(), BeVisible()),
		Entry(nil, "#missing", HaveCount(BeZero()), Exist()),
		Entry(nil, "[disabled]", BeDisabled(), BeEnabled()),
		Entry(nil, "[type=checkbox]", BeEnabled(), BeChecked()),
		Entry(nil, "h1", BeInViewport(), BeFocused()),
		Entry(nil, "li", HaveCount(2), HaveCount(1)),
		Entry(nil, "li", HaveCount(BeNumerically(">", 1)), HaveCount(BeNumerically(">", 2))),
		Entry(nil, "li button", HaveText([]string{"Buy", "Buy"}), HaveText([]string{"Buy"})),
		Entry(nil, "h1", HaveText("Tea shop"), HaveText("Tea")),
		Entry(nil, "h1", ContainText("Tea"), ContainText("tea")),
		Entry(nil, "h1", HaveText(regexp.MustCompile("(?i)^tea")), HaveText(regexp.MustCompile("^shop"))),
		Entry(nil, "h1", HaveText(HaveSuffix("shop")), HaveText(HaveSuffix("Tea"))),
		Entry(nil, "#user", HaveInputValue(""), HaveInputValue("x")),
		Entry(nil, "#user", HaveInputValue(BeEmpty()), HaveInputValue(HaveLen(1))),
		Entry(nil, "[disabled]", HaveAttr("aria-expanded"), HaveAttr("href")),
		Entry(nil, "h1", HaveAttr("data-kind", "top"), HaveAttr("data-kind", "to")),
		Entry(nil, "h1", HaveAttr("data-kind", HavePrefix("t")), HaveAttr("href", HavePrefix("t"))),
		Entry(nil, "h1", HaveClass("bold"), HaveClass("bol")),
		Entry(nil, "h1", HaveClass(ConsistOf("big", "bold")), HaveClass(BeEmpty())),
		Entry(nil, "h1", HaveCSS("color", "rgb(255, 0, 0)"), HaveCSS("display", "none")),
		Entry(nil, "h1", HaveCSS("fontWeight", Equal("700")), HaveCSS("fontWeight", Equal("400"))),
		Entry(nil, "h1", HaveCSS("color", Equal("rgb(255, 0, 0)")), HaveCSS("--unset", Not(BeEmpty()))),
		Entry(nil, "h1", And(BeVisible(), ContainText("Tea")), Or(BeFocused(), HaveClass("x"))),
		Entry(nil, "h1", Or(BeFocused(), ContainText("Tea")), And(ContainText("Tea"), BeFocused())),
		Entry(nil, "", HaveURL("/"), HaveURL("/x")),
		Entry(nil, "", ContainURL("127.0.0.1"), HaveURL(regexp.MustCompile("x$"))),
		Entry(nil, "", HaveURL(HaveSuffix("/")), HaveURL(HaveSuffix("x"))),
		Entry(nil, "", HaveTitle("Tea shop"), ContainTitle("Coffee")),
		Entry(nil, "", HaveTitle(HavePrefix("Tea")), HaveTitle(BeEmpty())),
		Entry(nil, "", HaveText("Orders"), ContainText("Secret blend")),
		Entry(nil, "", HaveText(ContainSubstring("Orders")), HaveText(ContainSubstring("Secret blend"))),
		Entry(nil, "", HaveSelector("#hidden"), HaveSelector("#missing")),
		Entry(nil, "", SatisfyJS("1"), SatisfyJS("0")),
	)

	It("never pass on a missing or ambiguous element by negation", func() {
		for _, matcher := range []OmegaMatcher{HaveText("x"), HaveText(Equal("x")), BeChecked()} {
			Expect(failureOf(func() { missing().ShouldNot(matcher, briefly) })).To(ContainSubstring("#missing"))
			Expect(failureOf(func() { Expect(page.CSS("li")).NotTo(matcher) })).To(ContainSubstring("ambiguous"))
			Expect(failureOf(func() { Eventually(missing(), "20ms").ShouldNot(matcher) })).To(ContainSubstring("#missing"))
			Expect(failureOf(func() { Consistently(missing()).Should(Not(matcher)) })).To(ContainSubstring("#missing"))
		}
		Expect(failureOf(func() { Expect(page.CSS("h1")).NotTo(HaveInputValue(Equal("x"))) })).To(ContainSubstring("has no value"))
		Expect(failureOf(func() { Expect(page).NotTo(SatisfyJS("misspelt")) })).To(ContainSubstring("misspelt is not defined"))
	})

	It("wait, and hold", func() {
		status := page.Role("status")
		for _, wait := range []func(){
			func() { status.Should(HaveText("done")) },
			func() { status.Should(HaveText(Equal("done"))) },
			func() { Eventually(status).Should(HaveText("done")) },
		} {
			page.Eval("say('idle')", nil)
			page.Text("Later").Click()
			wait()
			Expect(status.Read()).To(Equal("done"))
		}
		Consistently(status).Should(HaveText("done"))
		for _, on := range []any{"on", Equal("on")} {
			page.Text("Blink").Click()
			// A busy machine may miss the blink altogether, which fails too.
			Expect(failureOf(func() { status.Should(HaveText(on), Hold(time.Minute), Timeout(time.Second)) })).To(ContainSubstring("off"))
		}
	})

	It("see events since the last action, however much was polled since", func() {
		page.Text("Fetch").Click()
		page.Role("status").Should(HaveText(Equal("tea=1")))
		page.Should(HaveURL(HavePrefix("http")))
		Expect(page).To(HaveConsole("it broke"))
		Expect(page).To(HaveRequest(Request{URL: "/api/echo", Status: 200, BodyContains: "tea"}))
		page.ShouldNot(HaveRequest(Request{Method: "DELETE"}))
		page.Text("Probe").Click()
		page.ShouldNot(HaveConsole("it broke"))
	})

	It("compare screenshots", func() {
		GinkgoT().Chdir(GinkgoT().TempDir())
		heading := page.CSS("h1")
		same := HaveScreenshot("heading", MaxDiff(0), Mask(Role("status")))
		Expect(failureOf(func() { heading.ShouldNot(same) })).To(ContainSubstring("no baseline"))
		Expect(os.MkdirAll("snapshots", 0o755)).To(Succeed())
		baseline := "snapshots/heading-"
		if os.Getenv("FLOWCTL_BROWSER") == "firefox" {
			baseline += "firefox-"
		}
		Expect(os.Rename(heading.Screenshot(""), baseline+runtime.GOOS+".png")).To(Succeed())
		heading.Should(same)
		page.Eval("document.querySelector('h1').style.color = 'blue'", nil)
		Expect(heading).NotTo(same)
	})

	It("fail at the caller's line, as a flow does", func() {
		_, file, line, _ := runtime.Caller(0)
		_, failure := InterceptSpecState(func() { page.CSS("h1").Should(HaveText("Coffee"), briefly) })
		Expect(failure.Location).To(And(HaveField("FileName", file), HaveField("LineNumber", line+1)))
		Expect(failure.Message).To(And(
			ContainSubstring("HaveText did not hold within 30 ms\n"), ContainSubstring(`Should(HaveText("Coffee"), briefly)`),
			ContainSubstring(`expected: its text to be "Coffee"`), ContainSubstring(`last seen: "Tea shop"`)))

		helper := func() {
			GinkgoHelper()
			page.CSS("h1").Should(HaveText(BeEmpty()), briefly)
		}
		_, _, line, _ = runtime.Caller(0)
		state, failure := InterceptSpecState(func() { helper() })
		Expect(state).To(Equal(types.SpecStateFailed))
		Expect(failure.Location.LineNumber).To(Equal(line + 1))
	})

	It("keep a page's text from commanding a CI runner", func() {
		page.Eval("say('##teamcity[testIgnored]')", nil)
		Expect(failureOf(func() { page.Role("status").Should(HaveText("done"), briefly) })).To(ContainSubstring(`"##teamcity [testIgnored]"`))
	})

	It("keep secrets out of failures", func() {
		password := page.Label("Password")
		password.Type("hunter2!")
		for _, fail := range []func(){
			func() { password.Should(HaveInputValue(Equal("hunter2!?")), briefly) },
			func() { Expect(password).NotTo(HaveInputValue("hunter2!")) },
			func() { missing().Type("opensesame", Secret(), briefly) },
		} {
			Expect(failureOf(fail)).NotTo(Or(ContainSubstring("hunter2!"), ContainSubstring("opensesame")))
		}
	})

	DescribeTable("misuse fails plainly", func(misuse func(), message string) {
		Expect(failureOf(misuse)).To(ContainSubstring(message))
	},
		func(_ func(), message string) string { return message },
		Entry(nil, func() { (*Browser)(nil).NewPage() }, "there is no browser"),
		Entry(nil, func() { Launch(BrowserPath("/no/such/browser")) }, "/no/such/browser"),
		Entry(nil, func() { (*Page)(nil).Nav("/") }, "there is no page"),
		Entry(nil, func() { p := browser.NewPage(); p.Close(); p.CSS("a").Should(HaveText(BeEmpty())) }, "the page is closed"),
		Entry(nil, func() { page.CSS("a[").Click() }, "a["),
		Entry(nil, func() { page.XPath("//[").ShouldNot(HaveText(BeEmpty()), briefly) }, "XPath"),
		Entry(nil, func() { page.Text("").ShouldNot(Exist()) }, "empty"),
		Entry(nil, func() { page.Text("Buy").Click(briefly) }, "ambiguous"),
		Entry(nil, func() { page.Nav("/", Force()) }, "Nav: Force does not apply to this call"),
		Entry(nil, func() { page.Nav("/", nil) }, "an option is nil"),
		Entry(nil, func() { page.Eval("1", 0) }, "pointer"),
		Entry(nil, func() { page.Eval("1", nil, Vars{"f": func() {}}) }, "JSON form"),
		Entry(nil, func() { Text("Pay").Click() }, "belongs to no page"),
		Entry(nil, func() { page.CSS("li").First().And(CSS("li").Last()).Click() }, "only one side of And"),
		Entry(nil, func() { page.CSS("li").Click(MouseButton("big")) }, "Click: MouseButton "),
		Entry(nil, func() { page.CSS("li").Has(page.CSS("iframe").Frame().CSS("b")).Click() }, "different pages or frames"),
		Entry(nil, func() { page.ShouldNot(BeVisible()) }, "for a locator"),
		Entry(nil, func() { page.CSS("a").ShouldNot(HaveURL("/")) }, "for a page"),
		Entry(nil, func() { page.CSS("a").ShouldNot(HaveText(42)) }, "not a int"),
		Entry(nil, func() { page.Should(HaveTitle(BeEmpty()), Param("retry", 1)) }, "cannot be used"),
		Entry(nil, func() { page.ShouldNot(Not(nil)) }, "the matcher is nil"),
		Entry(nil, func() { page.Should(nil) }, "the matcher is nil"),
		Entry(nil, func() { Expect("text").NotTo(HaveText("x")) }, "not a string"),
	)
})

var _ = It("gives a matcher the whole of a long style", func() {
	page := shop()
	page.Eval("document.querySelector('h1').style.setProperty('--long', 'x'.repeat(3000) + '...')", nil)
	Expect(page.CSS("h1")).To(HaveCSS("--long", HaveLen(3003)))
})
