package extension_test

import (
	"fmt"
	"net/netip"
	"sync/atomic"
	"testing"

	"github.com/flowctl/flowctl/broker"
	"github.com/flowctl/flowctl/internal/engine/extensionid"
	"github.com/flowctl/flowctl/internal/registry"
)

func TestABrokerTakesOnlyTheSocketOfAnExtensionThatItKnows(t *testing.T) {
	app, c := serve(t, formPages), own(t, "shop.example.co.uk")
	var known atomic.Bool
	b, err := broker.Listen(t.Context(), broker.Options{
		Token: brokerToken, Pages: new(registry.Registry), Extensions: extensionid.Set(func(id string) bool { return known.Load() && id == c.id }),
	})
	must(t, err)
	t.Cleanup(func() { _ = b.Close() })
	popup := c.popup(c.open("http://shop.example.co.uk:" + app.port + "/next"))
	c.set(object{"port": netip.MustParseAddrPort(b.Addr()).Port()})
	popup.shows("Unknown to the broker")
	popup.shows("--allow-extension " + c.id)
	known.Store(true)
	popup.shows("Connected")

	for _, method := range []string{"GET", "POST"} {
		has(t, c.options.eval(fmt.Sprintf(`fetch('http://%s/pages', {method: %q, headers: {'X-Bridge-Token': %q}}).then((answer) => answer.text())`,
			b.Addr(), method, brokerToken)), "extensions may not use this route")
	}
}
