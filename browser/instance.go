package browser

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/flowctl/flowctl/broker"
	"github.com/flowctl/flowctl/internal/chrome"
	"github.com/flowctl/flowctl/internal/link"
)

const startTimeout = 60 * time.Second

// instance is one browser process with its broker.
type instance struct {
	options Options
	broker  *broker.Broker
	process *chrome.Process
	version string
	pool    *pool
	// life ends when the process or the connection to its extension does.
	life    context.Context
	abandon context.CancelFunc
	// connected is closed once extension is set.
	connected chan struct{}
	extension *link.Link

	mu sync.Mutex
	// contexts holds the open browser contexts by id.
	contexts map[string]*browserContext
}

func startInstance(ctx context.Context, options Options) (*instance, error) {
	token := rand.Text()
	embedded, err := broker.Listen(ctx, broker.Options{Token: token})
	if err != nil {
		return nil, err
	}
	process, err := chrome.Start(ctx, chrome.Options{
		Path: options.Path, Args: options.Args, Headed: options.Headed,
		Proxy: options.Proxy, ProxyBypass: []string{embedded.Addr()}, IgnoreHTTPSErrors: options.IgnoreHTTPSErrors,
	})
	if err != nil {
		return nil, errors.Join(err, embedded.Close())
	}
	in := &instance{options: options, broker: embedded, process: process, connected: make(chan struct{}), contexts: map[string]*browserContext{}}
	in.life, in.abandon = context.WithCancel(context.WithoutCancel(ctx))
	in.pool = &pool{instance: in}
	go in.abandonAfter(process.Conn.Done())

	if err := in.connect(ctx, "ws://"+embedded.Addr()+"/extension?token="+token); err != nil {
		if ctx.Err() == nil {
			err = process.Explain(err)
		}
		return nil, errors.Join(err, in.close())
	}
	return in, nil
}

// connect loads the extension, opens the first tabs meanwhile, and waits for the extension to dial the broker.
func (in *instance) connect(ctx context.Context, socketURL string) error {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, fmt.Errorf("%s did not start within %s", in.process.Path, startTimeout))
	defer cancel()
	defer context.AfterFunc(in.life, cancel)()

	if err := in.loadExtension(ctx, socketURL); err != nil {
		return err
	}
	if err := in.watchTargets(ctx); err != nil {
		return err
	}
	in.pool.warm(in.options.Warm)
	var about struct{ Product string }
	if err := in.call(ctx, "Browser.getVersion", nil, &about); err != nil {
		return err
	}
	in.version = about.Product

	extension, err := in.broker.Extension(ctx)
	if err != nil {
		return fmt.Errorf("the extension did not connect: %w", err)
	}
	in.extension = extension
	close(in.connected)
	go in.abandonAfter(extension.Done())
	return nil
}

func (in *instance) abandonAfter(ended <-chan struct{}) {
	select {
	case <-ended:
		in.abandon()
	case <-in.life.Done():
	}
}

// call sends a browser-wide command over the pipe, for what an extension may not do.
func (in *instance) call(ctx context.Context, method string, params object, result any) error {
	if params == nil {
		params = object{}
	}
	return in.process.Conn.Call(ctx, "", method, params, result)
}

// ask sends a request to the extension, once it is there.
func (in *instance) ask(ctx context.Context, method string, params object, result any) error {
	select {
	case <-in.connected:
		return in.extension.Call(ctx, method, params, result)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (in *instance) close() error {
	in.abandon()
	return errors.Join(in.process.Close(), in.broker.Close())
}

// object is a JSON object.
type object = map[string]any
