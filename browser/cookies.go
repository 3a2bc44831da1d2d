package browser

import (
	"context"
	"encoding/json"
)

// cookies lists those of every site. An extension that asked would get the default context's.
func (c *browserContext) cookies(ctx context.Context) (json.RawMessage, error) {
	var all struct{ Cookies json.RawMessage }
	err := c.instance.call(ctx, "Storage.getCookies", object{"browserContextId": c.id}, &all)
	return all.Cookies, err
}

// withCookies completes a login's saved state.
func (c *browserContext) withCookies(ctx context.Context, storage json.RawMessage) (json.RawMessage, error) {
	cookies, err := c.cookies(ctx)
	if err != nil {
		return nil, err
	}
	return json.Marshal(object{"origins": storage, "cookies": cookies})
}
