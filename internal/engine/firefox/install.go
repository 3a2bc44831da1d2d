package firefox

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/flowctl/flowctl/internal/engine/packages"
)

// Install makes sure that there is a Firefox, and returns its path. It takes the system's package, which gets security updates.
func Install(ctx context.Context, out io.Writer) (string, error) {
	wanted := Name
	if IsMeant("") {
		wanted = named("")
	}
	path, err := Find(wanted)
	if !errors.Is(err, errNotInstalled) {
		return path, err
	}
	order, known := packageOrder(packages.Distributions(""))
	if !known {
		return "", errors.New("flowctl installs Firefox only on Debian, Alpine and Fedora; get it from https://www.firefox.com, " +
			"and name it with --browser if it is not found")
	}
	if err := (packages.Installer{IsRoot: os.Geteuid() == 0, Out: out}).Install(ctx, order); err != nil {
		return "", err
	}
	return Find(Name)
}

// packageOrder leaves out Ubuntu, whose package is a stub for a snap.
func packageOrder(family []string) (packages.Order, bool) {
	switch {
	case slices.Contains(family, "debian") && !slices.Contains(family, "ubuntu"):
		return packages.Apt("install", "firefox-esr", "fonts-liberation"), true
	case slices.Contains(family, "alpine"):
		return packages.Apk(Name, "font-liberation"), true
	case slices.Contains(family, "fedora"):
		return packages.Dnf(Name), true
	}
	return packages.Order{}, false
}
