package extension_test

import (
	"fmt"
	"testing"
)

func TestBadgeIsGreenOnlyWithABroker(t *testing.T) {
	const green, amber, red = "21,128,61,255", "180,83,9,255", "185,28,28,255"
	s := serve(t, map[string]string{"/": "<h1>Shop</h1>"})
	c := own(t, "app.localhost")
	address := s.url("app", "/")
	c.open(address)
	shows := func(colour, title string) {
		t.Helper()
		tab := fmt.Sprintf(`{tabId: (await chrome.tabs.query({})).find(({url}) => url === %q).id}`, address)
		c.options.until(fmt.Sprintf(`String(await chrome.action.getBadgeBackgroundColor(%[1]s)) === %[2]q && (await chrome.action.getTitle(%[1]s)).includes(%[3]q)`, tab, colour, title))
	}
	shows(green, "connected")
	c.set(object{"token": "wrong"})
	shows(red, "wrong token")
	c.set(object{"token": brokerToken})
	shows(green, "connected")
	c.stop()
	shows(amber, "Start flowctl serve")
}
