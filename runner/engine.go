package runner

import (
	"cmp"
	"slices"
	"strings"
)

const chromium = "chromium"

// in returns the entry as it runs in a browser.
func (e entry) in(browser Browser) entry {
	e.version = browser.Version()
	if named, ok := browser.(interface{ Engine() string }); ok {
		e.engine = named.Engine()
	}
	return e
}

// skips reports whether the flow itself asks not to be run, and why.
func (e entry) skips() (reason string, skipped bool) {
	if wanted := e.flow.Browsers; !e.flow.Skip && len(wanted) > 0 && !slices.Contains(wanted, cmp.Or(e.engine, chromium)) {
		return "it is only for " + strings.Join(wanted, " and "), true
	}
	return e.flow.SkipReason, e.flow.Skip
}
