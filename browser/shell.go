package browser

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
)

// workerSite serves the page that runs the worker in the headless shell. That page holds the whole
// browser, so it has an origin of its own, and the default context, which no test uses.
type workerSite struct {
	listener net.Listener
	server   *http.Server
}

func listenForWorker(ctx context.Context) (*workerSite, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("serve the worker: %w", err)
	}
	return &workerSite{listener: listener, server: &http.Server{ReadHeaderTimeout: startTimeout}}, nil
}

func (s *workerSite) addr() string { return s.listener.Addr().String() }

// serve returns the page's URL. It is secret, because the page holds the broker's token.
func (s *workerSite) serve(page []byte) string {
	path := "/" + rand.Text()
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(page) // Without it the worker does not connect, which is reported.
	})
	s.server.Handler = routes
	go func() { _ = s.server.Serve(s.listener) }() // It returns only on close.
	return "http://" + s.addr() + path
}

// close accepts nil.
func (s *workerSite) close() {
	if s != nil {
		_, _ = s.server.Close(), s.listener.Close()
	}
}

func (in *instance) hostWorker(ctx context.Context, pageURL string) error {
	var tab struct{ TargetID string }
	if err := in.call(ctx, "Target.createTarget", object{"url": pageURL, "width": 1, "height": 1}, &tab); err != nil {
		return err
	}
	return in.call(ctx, "Target.exposeDevToolsProtocol", object{"targetId": tab.TargetID, "bindingName": "cdp", "inheritPermissions": true}, nil)
}
