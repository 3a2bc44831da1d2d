package chrome

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

const testingIndex = "https://googlechromelabs.github.io/chrome-for-testing/last-known-good-versions-with-downloads.json"

// InstallOptions say what to install.
type InstallOptions struct {
	// Shell asks for the headless shell instead of a full browser.
	Shell bool
	// Out gets progress and the package manager's output. Nil discards them.
	Out io.Writer
}

// Install makes sure that there is a browser, and returns its path. It installs
// nothing if a recent enough one is found. It prefers the system's package, which gets security
// updates, to downloading Chrome for Testing into the user's cache.
func Install(ctx context.Context, opts InstallOptions) (string, error) {
	if named := os.Getenv(browserVariable); named == shellName {
		opts.Shell = true
	} else if named != "" && !opts.Shell {
		// Nothing installed would be used while the variable names something else.
		path, err := resolve(named)
		if err != nil {
			return "", fmt.Errorf("%s is %q, which %w; correct or unset it", browserVariable, named, err)
		}
		if err := thisHost().checkInstalled(ctx, path); err != nil {
			return "", fmt.Errorf("%w; update it, or unset %s, which names it", err, browserVariable)
		}
		return path, nil
	}
	if opts.Out == nil {
		opts.Out = io.Discard
	}
	return installer{host: thisHost(), InstallOptions: opts, index: testingIndex, stall: 30 * time.Second}.install(ctx)
}

type installer struct {
	host
	InstallOptions
	index string
	stall time.Duration // how long a download may go without a byte
}

func (in installer) install(ctx context.Context) (string, error) {
	path, err := in.findRecent(ctx, in.Shell)
	if err == nil || ctx.Err() != nil {
		return path, err
	}
	isUpdate := !errors.Is(err, ErrNotFound)
	if isUpdate {
		in.sayf("%v", errors.Unwrap(err))
	}
	var packageErr error
	if manager, ok := in.packageManager(); ok {
		manager.refreshFirst = isUpdate
		if packageErr = in.installPackages(ctx, manager); packageErr == nil {
			if path, packageErr = in.findRecent(ctx, in.Shell); packageErr == nil {
				return path, nil
			}
			packageErr = cmp.Or(errors.Unwrap(packageErr), packageErr) // without the advice to install
		}
		if ctx.Err() != nil || manager.isOnlyWay {
			return "", errors.Join(packageErr, ctx.Err())
		}
		in.sayf("%v\nTrying Chrome for Testing instead.", packageErr)
	}
	path, err = in.installTestingBuild(ctx)
	if err != nil {
		return "", errors.Join(packageErr, fmt.Errorf("cannot install Chrome for Testing: %w", err))
	}
	return path, nil
}

func (in installer) sayf(format string, args ...any) {
	_, _ = fmt.Fprintf(in.Out, format+"\n", args...)
}
