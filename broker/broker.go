// Package broker is the loopback server that flowctl's Chrome extension connects to.
// It decides who may connect, pairs commands with replies, and serves the list of pages and their events.
// It knows nothing of flows.
package broker

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/coder/websocket"

	"github.com/flowctl/flowctl/internal/link"
	"github.com/flowctl/flowctl/internal/link/httpjson"
	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/wait"
)

const headerTimeout = 10 * time.Second

// Options say where a broker listens and who may use it.
type Options struct {
	// Port is on 127.0.0.1; 0 picks a free one.
	Port int
	// Token, if set, is required of every request.
	Token string
	// Extensions reports whether an extension's id is that of flowctl's. It must be safe for concurrent use.
	// If it is nil, only the Token keeps other extensions from the socket.
	Extensions interface{ Has(id string) bool }
	// WorkerOrigin, if set, is the origin of a page that stands in for the extension. It must be unguessable.
	//
	// Deprecated: It is only for flowctl itself, and may change.
	WorkerOrigin string
	// Pages goes together with Routes. With them the broker lists the tabs that extensions announce, and passes
	// on the requests that are not its own. Without them it serves nothing but the extension's socket.
	//
	// Deprecated: It is only for flowctl itself, and may change.
	Pages *registry.Registry
	// Deprecated: It is only for flowctl itself, and may change.
	Routes http.Handler
}

// Broker is safe for concurrent use.
type Broker struct {
	options  Options
	listener net.Listener
	server   *http.Server
	// end cancels every request, which the server cannot do for sockets.
	end context.CancelFunc

	extensions wait.Value[extensions]
}

type extensions struct {
	// links holds the connected ones, the latest last.
	links  []*link.Link
	closed bool
}

// Listen starts a broker. It serves until Close.
func Listen(ctx context.Context, options Options) (*Broker, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(options.Port)))
	if err != nil {
		return nil, fmt.Errorf("start the broker: %w", err)
	}
	b := &Broker{options: options, listener: listener}
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+extensionPath, b.serveExtension)
	if options.Pages != nil {
		b.addPageRoutes(routes)
	}
	life, end := context.WithCancel(context.Background())
	b.end, b.server = end, &http.Server{
		Handler: b.authorize(routes), ReadHeaderTimeout: headerTimeout, BaseContext: func(net.Listener) context.Context { return life },
	}
	go func() { _ = b.server.Serve(listener) }() // It returns only on Close.
	return b, nil
}

// Addr is the broker's host and port.
func (b *Broker) Addr() string { return b.listener.Addr().String() }

// Close stops the broker and fails the commands in flight.
func (b *Broker) Close() error {
	// The port is freed first, so that whoever sees a socket end can take it.
	err := b.server.Close()
	_ = b.listener.Close() // The server closes it too, unless it has not begun to serve.
	b.end()
	b.extensions.Update(func(all *extensions) {
		all.closed = true
		for _, extension := range all.links {
			extension.Close()
		}
	})
	return err
}

// Extension waits until an extension is connected, and returns the latest.
//
// Deprecated: It is only for flowctl itself, and may change.
func (b *Broker) Extension(ctx context.Context) (*link.Link, error) {
	for {
		all, changed := b.extensions.Get()
		if len(all.links) > 0 {
			return all.links[len(all.links)-1], nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (b *Broker) serveExtension(w http.ResponseWriter, r *http.Request) {
	if !b.isExtensionOrigin(r.Header.Get("Origin")) {
		httpjson.Error(w, http.StatusForbidden, "only the flowctl extension may connect here")
		return
	}
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // The origin was checked above.
	if err != nil {
		return
	}
	extension := link.New(socket)
	b.setConnected(extension, true)
	defer b.setConnected(extension, false)
	if b.options.Pages != nil {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		b.options.Pages.Serve(extension, func(params json.RawMessage) { go b.answerRequest(ctx, extension, params) })
	} else {
		extension.Serve(nil)
	}
}

func (b *Broker) setConnected(extension *link.Link, connected bool) {
	b.extensions.Update(func(all *extensions) {
		all.links = slices.DeleteFunc(slices.Clone(all.links), func(other *link.Link) bool { return other == extension })
		if connected {
			all.links = append(all.links, extension)
		}
		if all.closed {
			extension.Close()
		}
	})
}
