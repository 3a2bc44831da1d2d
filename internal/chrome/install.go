package chrome

import (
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
// nothing if one is found. It prefers the system's package, which gets security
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
	if path, err := in.find(in.Shell); err == nil {
		return path, nil
	}
	var packageErr error
	if manager, ok := in.packageManager(); ok {
		if packageErr = in.installPackages(ctx, manager); packageErr == nil {
			return in.find(in.Shell)
		}
		if ctx.Err() != nil || manager.isOnlyWay {
			return "", errors.Join(packageErr, ctx.Err())
		}
		in.sayf("%v\nTrying Chrome for Testing instead.", packageErr)
	}
	path, err := in.installTestingBuild(ctx)
	if err != nil {
		return "", errors.Join(packageErr, fmt.Errorf("cannot install Chrome for Testing: %w", err))
	}
	return path, nil
}

func (in installer) sayf(format string, args ...any) {
	_, _ = fmt.Fprintf(in.Out, format+"\n", args...)
}
