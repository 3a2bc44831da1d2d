package stockroom_test

import (
	"net/http/httptest"
	"testing"

	"github.com/flowctl/flowctl/dsl"
	"github.com/flowctl/flowctl/examples/demo"
)

// newApp starts a server for one test, so that what it changes is its own.
func newApp(t *testing.T) *dsl.Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	server := httptest.NewServer(demo.Handler())
	t.Cleanup(server.Close)
	return dsl.ForTest(t, dsl.BaseURL(server.URL), dsl.Trace("on-failure"))
}

type loginPage struct{ *dsl.Page }

func openLogin(browser *dsl.Browser) loginPage {
	page := browser.NewPage()
	page.Nav("/login")
	return loginPage{page}
}

func (p loginPage) submit(email, password string) {
	p.Label("Email").Type(email)
	p.Label("Password").Type(password)
	p.Role("button", "Sign in").Click()
}

type productsPage struct{ *dsl.Page }

func signIn(browser *dsl.Browser) productsPage {
	login := openLogin(browser)
	login.submit("ada@example.com", "correct-horse")
	products := productsPage(login)
	products.summary().Should(dsl.HaveText("6 products"))
	return products
}

func (p productsPage) summary() *dsl.Locator        { return p.TestID("summary") }
func (p productsPage) names() *dsl.Locator          { return p.Role("rowheader") }
func (p productsPage) row(name string) *dsl.Locator { return p.Role("row").HasText(name) }
func (p productsPage) search(text string)           { p.Role("searchbox").Type(text) }
