package dsl_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/flowctl/flowctl/dsl"
)

func Example() {
	var browser *dsl.Browser

	BeforeSuite(func() { browser = dsl.Launch(dsl.BaseURL(server.URL)) })

	It("signs in", func() {
		page := browser.NewPage()
		page.Nav("/login")
		page.Label("Username").Type("admin")
		page.Role("button", "Sign in").Click()

		page.Should(dsl.HaveURL(ContainSubstring("/dashboard")))
		page.CSS(".orders tr").Should(dsl.HaveCount(3))
		Eventually(page.TestID("total")).Should(dsl.HaveText("42"))
		page.RunFlow("flows/checkout.yaml", dsl.Vars{"item": "tea"})
	})

	dsl.DescribeFlows(func() *dsl.Browser { return browser }, "flows/*.yaml")
}

func ExampleLocator() {
	page := browser.NewPage()
	row := page.Role("row").HasText("Sencha").HasNot(dsl.Text("Sold out"))
	row.Role("button", "Delete").Click(dsl.AcceptDialog())
	row.ShouldNot(dsl.Exist())

	page.Title("Payment").Frame().Label("Card number").Type("4242424242424242", dsl.Secret())
}

func ExampleBrowser_SignIn() {
	admin := browser.SignIn("flows/login.yaml", dsl.Vars{"user": "admin"})
	guest := browser.NewPage()

	Expect(admin.Nav("/settings")).To(Equal(200))
	Expect(guest.Nav("/settings")).To(Equal(403))
}

func ExamplePage_Eval() {
	page := browser.NewPage()
	page.Nav("/")

	var links []string
	page.Eval("[...document.querySelectorAll(vars.selector)].map((a) => a.href)", &links, dsl.Vars{"selector": "nav a"})
	Expect(links).To(HaveLen(3))
}

func ExamplePage_Route() {
	page := browser.NewPage()
	page.Route("/api/products", dsl.Mock{Status: 500, Times: 1})
	page.Nav("/products")
	page.Role("button", "Try again").Click()
	page.Should(dsl.HaveRequest(dsl.Request{URL: "/api/products", Status: 200}))
	page.Role("alert").ShouldNot(dsl.BeVisible(), dsl.Hold(time.Second))
}
