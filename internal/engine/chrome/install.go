package chrome

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/flowctl/flowctl/internal/engine/packages"
	"github.com/flowctl/flowctl/internal/engine/proc"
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
		path, err := proc.Resolve(named)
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
	if order, ok := in.packageOrder(); ok {
		order.RefreshFirst = isUpdate
		if packageErr = in.installPackages(ctx, order); packageErr == nil {
			if path, packageErr = in.findRecent(ctx, in.Shell); packageErr == nil {
				return path, nil
			}
			packageErr = cmp.Or(errors.Unwrap(packageErr), packageErr) // without the advice to install
		}
		// Chrome for Testing cannot run on Alpine.
		if ctx.Err() != nil || slices.Contains(in.distributions(), "alpine") {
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

// packageOrder knows the systems that have a real Chromium package. Ubuntu's
// is a stub for a snap, which cannot be installed in a container.
func (in installer) packageOrder() (packages.Order, bool) {
	name := "chromium"
	if in.Shell {
		name = "chromium-headless-shell"
	}
	family := in.distributions()
	switch {
	case slices.Contains(family, "debian") && !slices.Contains(family, "ubuntu"):
		return packages.Apt("install", name, "fonts-liberation"), true
	case slices.Contains(family, "alpine"):
		return packages.Apk(name, "font-liberation"), true
	case len(family) > 0 && family[0] == "fedora" && !in.Shell:
		return packages.Dnf(name), true
	}
	return packages.Order{}, false
}

func (h host) distributions() []string {
	if h.os != "linux" {
		return nil
	}
	return packages.Distributions(h.root)
}

func (in installer) installPackages(ctx context.Context, order packages.Order) error {
	return packages.Installer{IsRoot: in.isRoot, Out: in.Out}.Install(ctx, order)
}

func (in installer) sayf(format string, args ...any) {
	_, _ = fmt.Fprintf(in.Out, format+"\n", args...)
}
