package browser

import (
	"context"
	"encoding/json"

	"github.com/flowctl/flowctl/internal/engine/cdp"
)

// guardFiles asks Options.AllowFileURL about every file: request of the whole browser, be it for a tab, a frame or a script.
func (in *instance) guardFiles(ctx context.Context) error {
	allow := in.options.AllowFileURL
	if allow == nil {
		return nil
	}
	in.process.Conn.OnEvent(func(event cdp.Event) {
		var paused struct {
			RequestID string
			Request   struct{ URL string }
		}
		if event.Method != "Fetch.requestPaused" || event.SessionID != "" || json.Unmarshal(event.Params, &paused) != nil {
			return
		}
		method, params := "Fetch.continueRequest", object{"requestId": paused.RequestID}
		if !allow(paused.Request.URL) {
			method, params["errorReason"] = "Fetch.failRequest", "AccessDenied"
		}
		_ = in.call(in.life, method, params, nil) // A request that was given up meanwhile needs no answer.
	})
	return in.call(ctx, "Fetch.enable", object{"patterns": []object{{"urlPattern": "file:*"}}}, nil)
}
