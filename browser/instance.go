package browser

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/flowctl/flowctl/broker"
	extension "github.com/flowctl/flowctl/chrome-extension"
	"github.com/flowctl/flowctl/internal/engine/cdp"
	"github.com/flowctl/flowctl/internal/engine/chrome"
	"github.com/flowctl/flowctl/internal/engine/extensionid"
	"github.com/flowctl/flowctl/internal/link"
)

const startTimeout = 60 * time.Second

// instance is one browser process with its broker.
type instance struct {
	options Options
	broker  *broker.Broker
	token   string
	// site is nil but in the headless shell.
	site    *workerSite
	process *chrome.Process
	version string
	pool    *pool
	// life ends when the process or the connection to its extension does.
	life    context.Context
	abandon context.CancelFunc
	// stuck is set if life ended because the browser stopped answering.
	stuck atomic.Bool
	// connected is closed once extension is set.
	connected chan struct{}
	extension *link.Link
	// creating is held while a context is created.
	creating sync.Mutex

	mu sync.Mutex
	// contexts holds the open browser contexts by id.
	contexts map[string]*browserContext
}

func startInstance(ctx context.Context, options Options) (*instance, error) {
	in := &instance{options: options, token: rand.Text(), connected: make(chan struct{}), contexts: map[string]*browserContext{}}
	in.life, in.abandon = context.WithCancel(context.WithoutCancel(ctx))
	in.pool = &pool{instance: in}
	if err := in.spawn(ctx); err != nil {
		return nil, errors.Join(err, in.close())
	}
	go in.abandonAfter(in.process.Conn.Done())
	if err := in.connect(ctx); err != nil {
		if ctx.Err() == nil {
			if errors.Is(err, context.Canceled) { // by the end of the pipe
				err = cdp.ErrClosed
			}
			err = in.process.Explain(err)
		}
		return nil, errors.Join(err, in.close())
	}
	in.watch()
	return in, nil
}

// spawn starts the broker and the browser's process.
func (in *instance) spawn(ctx context.Context) error {
	path, err := chrome.Find(in.options.Path)
	if err != nil {
		return err
	}
	access := broker.Options{Token: in.token, Extensions: extensionid.Set(func(id string) bool { return id == extensionid.Managed })}
	var direct []string
	if chrome.IsShell(path) {
		if in.site, err = listenForWorker(ctx); err != nil {
			return err
		}
		access.WorkerOrigin, direct = "http://"+in.site.addr(), []string{in.site.addr()}
	}
	if in.broker, err = broker.Listen(ctx, access); err != nil {
		return err
	}
	in.process, err = chrome.Start(ctx, chrome.Options{
		Path: path, Args: in.options.Args, Headed: in.options.Headed,
		Proxy: in.options.Proxy, ProxyBypass: append(direct, in.broker.Addr()), IgnoreHTTPSErrors: in.options.IgnoreHTTPSErrors,
	})
	return err
}

// connect loads the extension, opens the first tabs meanwhile, and waits for the extension to dial the broker.
func (in *instance) connect(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, fmt.Errorf("%s did not start within %s", in.process.Path, startTimeout))
	defer cancel()

	socketURL := "ws://" + in.broker.Addr() + "/extension?token=" + in.token
	var pageURL string
	if in.site != nil { // meanwhile the browser starts
		pageURL = in.site.serve(extension.ShellPage(socketURL))
	} else if err := writeExtension(in.extensionDir(), socketURL, in.options.Toolbox); err != nil {
		return fmt.Errorf("unpack the extension: %w", err)
	}
	var err error
	if in.version, err = in.process.Identify(ctx); err != nil {
		return err
	}
	defer context.AfterFunc(in.life, cancel)()

	hosted := make(chan error, 1)
	if in.site != nil {
		go func() { hosted <- in.hostWorker(ctx, pageURL) }()
	} else if err := in.loadExtension(ctx); err != nil {
		return err
	} else {
		close(hosted)
	}
	if err := in.guardFiles(ctx); err != nil {
		return err
	}
	if err := in.watchTargets(ctx); err != nil {
		return err
	}
	in.pool.warm(in.options.Warm)
	if err := <-hosted; err != nil {
		return err
	}

	if in.extension, err = in.broker.Extension(ctx); err != nil {
		return fmt.Errorf("the extension did not connect: %w", err)
	}
	close(in.connected)
	go in.abandonAfter(in.extension.Done())
	return nil
}

func (in *instance) abandonAfter(ended <-chan struct{}) {
	select {
	case <-ended:
		in.abandon()
	case <-in.life.Done():
	}
}

// explainLoss tells a stuck browser, a dead one and a lost extension apart. The socket is the first to go in each case.
func (in *instance) explainLoss(err error) error {
	if in.stuck.Load() {
		return errStuck
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = in.call(ctx, "Browser.getVersion", nil, nil) // It returns once the pipe has answered or closed.
	return in.process.Explain(err)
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
	var err error
	if in.process != nil {
		err = in.process.Close()
	}
	if in.broker != nil {
		err = errors.Join(err, in.broker.Close())
	}
	in.site.close()
	return err
}

// object is a JSON object.
type object = map[string]any
