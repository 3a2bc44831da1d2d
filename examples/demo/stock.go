package demo

import (
	"crypto/rand"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

const stockCookie = "stock"

type product struct {
	SKU      string `json:"sku"`
	Name     string `json:"name"`
	Category string `json:"category"`
	Quantity int    `json:"quantity"`
}

type stock []product

var (
	skuPattern   = regexp.MustCompile(`^[A-Z]{3}-[0-9]{3}$`)
	categories   = []string{"Tea", "Coffee", "Equipment"}
	openingStock = stock{
		{"TEA-101", "Assam breakfast tea", "Tea", 42},
		{"TEA-102", "Jasmine green tea", "Tea", 18},
		{"TEA-103", "Smoked oolong", "Tea", 4},
		{"COF-201", "Espresso blend", "Coffee", 65},
		{"COF-202", "Kenya filter roast", "Coffee", 0},
		{"EQP-301", "Gooseneck kettle", "Equipment", 12},
	}
)

// check returns what stops p from joining the stock, by field.
func (s stock) check(p product) map[string]string {
	faults := map[string]string{}
	if strings.TrimSpace(p.Name) == "" {
		faults["name"] = "Enter a name."
	}
	if !skuPattern.MatchString(p.SKU) {
		faults["sku"] = "Use three capitals and three digits, like TEA-104."
	} else if s.index(p.SKU) >= 0 {
		faults["sku"] = p.SKU + " is already in use."
	}
	if !slices.Contains(categories, p.Category) {
		faults["category"] = "Choose a category."
	}
	if p.Quantity < 0 {
		faults["quantity"] = "Enter a whole number, 0 or more."
	}
	return faults
}

func (s stock) index(sku string) int {
	return slices.IndexFunc(s, func(p product) bool { return p.SKU == sku })
}

func (s stock) search(query string) stock {
	query = strings.ToLower(strings.TrimSpace(query))
	found := stock{}
	for _, p := range s {
		if strings.Contains(strings.ToLower(p.Name+" "+p.SKU), query) {
			found = append(found, p)
		}
	}
	return found
}

// stockOf returns the browser's own stock. The caller must not change it.
func (a *app) stockOf(r *http.Request) stock {
	a.mu.Lock()
	defer a.mu.Unlock()
	if own, ok := a.stocks[cookieValue(r, stockCookie)]; ok {
		return own
	}
	return openingStock
}

// changeStock passes change a copy of the browser's stock, and keeps the result unless change refuses.
// A browser gets its own stock at its first change, not at sign-in, so flows that share one
// sign-in still do not see each other's changes.
func (a *app) changeStock(w http.ResponseWriter, r *http.Request, change func(stock) (stock, *problem)) *problem {
	a.mu.Lock()
	defer a.mu.Unlock()
	id := cookieValue(r, stockCookie)
	current, ok := a.stocks[id]
	if !ok {
		id, current = rand.Text(), openingStock
	}
	changed, refusal := change(slices.Clone(current))
	if refusal != nil {
		return refusal
	}
	a.stocks[id] = changed
	setCookie(w, stockCookie, id)
	return nil
}
