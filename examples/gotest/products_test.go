package stockroom_test

import (
	"io"
	"net/http"
	"slices"
	"testing"

	"github.com/flowctl/flowctl/dsl"
)

func TestWrongPassword(t *testing.T) {
	t.Parallel()
	login := openLogin(newApp(t))
	login.submit("ada@example.com", "battery-staple")
	login.Role("alert").Should(dsl.HaveText("Wrong email or password."))
}

func TestSearch(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]string{
		"oolong": {"Smoked oolong"},
		"tea":    {"Assam breakfast tea", "Jasmine green tea", "Smoked oolong"},
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			products := signIn(newApp(t))
			products.search(text)
			products.names().Should(dsl.HaveText(want))
		})
	}
}

func TestADeletionIsSentOnceAndLasts(t *testing.T) {
	t.Parallel()
	browser := newApp(t)
	products := signIn(browser)
	products.row("Smoked oolong").Role("button", "Delete").Click(dsl.AcceptDialog())
	products.summary().Should(dsl.HaveText("5 products"))
	if sent := products.Requests(dsl.Request{Method: "DELETE"}); len(sent) != 1 {
		t.Errorf("%d deletions were sent", len(sent))
	}

	again := productsPage{browser.With(dsl.WithState(products.State())).NewPage()}
	again.Nav("/products")
	again.summary().Should(dsl.HaveText("5 products"))
	if names := again.names().Texts(); slices.Contains(names, "Smoked oolong") {
		t.Errorf("it is still among %q", names)
	}
}

func TestASlowList(t *testing.T) {
	t.Parallel()
	products, answer := signIn(newApp(t)), make(chan struct{})
	products.Handle("GET /api/products", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-answer:
			_, _ = io.WriteString(w, `[{"sku": "TEA-001", "name": "Hojicha", "category": "Tea", "quantity": 0}]`)
		case <-r.Context().Done():
		}
	}))
	products.Reload()
	products.Should(dsl.ContainText("Loading"))
	close(answer)
	products.row("Hojicha").Should(dsl.ContainText("Sold out"))
}
