package stockroom_test

import (
	"os"

	. "github.com/flowctl/flowctl/dsl"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("signs in", func() {
	page := browser.NewPage()
	page.Nav("/login")
	page.Label("Email").Type("ada@example.com")
	page.Label("Password").Type("correct-horse")
	page.Role("button", "Sign in").Click()

	page.Should(HaveURL(HaveSuffix("/products")))
	page.CSS("tbody tr").Should(HaveCount(6))
	Eventually(page.TestID("summary")).Should(HaveText("6 products"))
})

var _ = Describe("the product list", func() {
	var page *Page
	BeforeEach(func() { page = browser.SignIn(signIn) })

	It("recovers from a server error", func() {
		page.Route("/api/products", Mock{Status: 500, Times: 1})
		page.Nav("/products")
		page.Role("button", "Try again").Click()
		page.Should(HaveRequest(Request{URL: "/api/products", Status: 200}))
		page.Role("button", "Try again").ShouldNot(BeVisible())
	})

	It("exports CSV", func() {
		page.Nav("/products")
		page.Role("link", "Export CSV").Click()
		Expect(os.ReadFile(page.AwaitDownload(Download{Name: "products.csv"}))).To(ContainSubstring("sku,name"))
	})

	It("is closed to another user", func() {
		guest := browser.NewPage()
		guest.Nav("/products")
		guest.Should(HaveURL("/login"))
		page.Nav("/products")
		page.Role("heading").Level(1).Should(HaveText("Products"))
	})
})

var _ = Describe("a new product", Ordered, func() {
	var (
		page *Page
		row  *Locator
	)
	BeforeAll(func() {
		page = browser.SignIn(signIn)
		row = page.Role("row").HasText("TEA-777")
	})

	It("joins the list", func() {
		page.RunFlow("../../flows/shared/submit-product.yaml", Vars{"name": "Hojicha", "sku": "TEA-777", "category": "Tea", "quantity": 2})
		row.Should(And(ContainText("Hojicha"), ContainText("Running low")))
	})

	It("can be deleted", func() {
		row.Role("button", "Delete").Click(AcceptDialog())
		page.Should(HaveDialog("Delete Hojicha?"))
		row.ShouldNot(Exist())
	})
})
