package browser

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/flowctl/flowctl/broker"
	extension "github.com/flowctl/flowctl/chrome-extension"
	"github.com/flowctl/flowctl/internal/engine/extensionid"
	"github.com/flowctl/flowctl/internal/engine/firefox"
	"github.com/flowctl/flowctl/internal/link"
)

// firefoxInstance is one Firefox with its broker. The extension holds its WebDriver BiDi session, and has one user context at a time.
type firefoxInstance struct {
	process   *firefox.Process
	broker    *broker.Broker
	extension *link.Link
	version   string
	// life ends when the pool or the process does.
	life    context.Context
	abandon context.CancelFunc
	// stuck is set if life ended because Firefox stopped answering.
	stuck atomic.Bool
	// session is the id of the user context, which only clean changes.
	session string
}

var noChromeExtension = extensionid.Set(func(string) bool { return false })

func startFirefox(ctx context.Context, options Options) (*firefoxInstance, error) {
	process, err := firefox.Start(firefox.Options{Path: options.Path, Args: options.Args, Headed: options.Headed})
	if err != nil {
		return nil, err
	}
	in := &firefoxInstance{process: process}
	in.life, in.abandon = context.WithCancel(ctx)
	go func() {
		<-process.Exited() // close kills it, if nothing else does.
		in.abandon()
	}()
	if err := in.connect(options); err != nil {
		if ctx.Err() == nil {
			err = process.Explain(err)
		}
		return nil, errors.Join(err, in.close())
	}
	go in.watch()
	return in, nil
}

func (in *firefoxInstance) connect(options Options) (err error) {
	ctx, cancel := context.WithTimeoutCause(in.life, startTimeout, fmt.Errorf("%s did not start within %s", in.process.Path, startTimeout))
	defer cancel()
	token, dir := rand.Text(), filepath.Join(in.process.Dir, "extension")
	if in.broker, err = broker.Listen(ctx, broker.Options{Token: token, WorkerOrigin: in.process.Origin, Extensions: noChromeExtension}); err != nil {
		return err
	}
	if err := os.CopyFS(dir, extension.FirefoxFiles()); err != nil {
		return fmt.Errorf("unpack the extension: %w", err)
	}
	first, err := in.process.Connect(ctx)
	if err != nil {
		return err
	}
	defer first.Close()
	in.version = first.Version
	settings, _ := json.Marshal(object{"url": "ws://" + in.broker.Addr() + "/extension?token=" + token, "bidi": first.URL}) // Strings cannot fail.
	if err := os.WriteFile(filepath.Join(dir, "managed.json"), settings, 0o600); err != nil {
		return err
	}
	if err := first.Install(ctx, dir); err != nil {
		return fmt.Errorf("%s cannot load flowctl's extension (%w); a policy may forbid extensions", in.process.Path, err)
	}
	if in.extension, err = in.broker.Extension(ctx); err != nil {
		return fmt.Errorf("the extension did not connect: %w", err)
	}
	if err := first.End(ctx); err != nil {
		return err
	}
	begin := object{"headed": options.Headed, "proxy": options.Proxy, "ignoreHTTPSErrors": options.IgnoreHTTPSErrors, "refuseFiles": options.AllowFileURL != nil}
	if err := in.extension.Call(ctx, "begin", begin, nil); err != nil {
		return fmt.Errorf("flowctl cannot drive this %s: %w", in.version, err)
	}
	return in.extension.Call(ctx, "replace", object{}, &in.session)
}

// watch kills Firefox once it stops answering. The ping goes through its main process and the extension's, but no page.
func (in *firefoxInstance) watch() {
	if fallsSilent(in.life, in.extension.Received, func() { in.answers() }) {
		in.stuck.Store(true)
		in.abandon()
		_ = in.process.Close() // Closing the instance reports the same error.
	}
}

func (in *firefoxInstance) answers() bool {
	return in.extension.Call(in.life, "ping", nil, nil) == nil
}

// clean resets the user context if it may and can, and else replaces it.
func (in *firefoxInstance) clean(mayReset bool) error {
	ctx, cancel := context.WithTimeout(in.life, contextTimeout)
	defer cancel()
	var leftOver string
	if mayReset && in.extension.Call(ctx, "reset", object{"session": in.session}, &leftOver) == nil && leftOver == "" {
		return nil
	}
	if err := in.extension.Call(ctx, "replace", object{}, &in.session); err != nil {
		return err
	}
	// Firefox would number a later download of the same name.
	return errors.Join(os.RemoveAll(in.process.Downloads), os.Mkdir(in.process.Downloads, 0o700))
}

func (in *firefoxInstance) explainLoss(err error) error {
	if in.stuck.Load() {
		return errStuck
	}
	return in.process.Explain(err)
}

func (in *firefoxInstance) close() error {
	in.abandon()
	err := in.process.Close()
	if in.broker != nil {
		err = errors.Join(err, in.broker.Close())
	}
	return err
}
