package dsl

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
)

// host is the test that a page belongs to, in Ginkgo or in package testing.
type host interface {
	// context ends when the test runs out of time.
	context() context.Context
	name() string
	// fail and skip end the test. They return only in another test's goroutine, which they cannot end.
	fail(message string)
	skip(reason string)
	// failure reports whether the test has failed, and why if that is known.
	failure() (string, bool)
	// note adds to the test's report. Unless always is set, it shows only after a failure.
	note(title, text string, always bool)
	cleanUp(func())
	// onFailure may call a function before the clean-ups do.
	onFailure(func())
	doubts() *doubtLog
}

// hostOfCaller prefers the test that is calling to the one that opened a page. owner may be nil.
func hostOfCaller(owner host) host {
	if test := callingTest(); test != nil {
		return test
	}
	if test, plain := owner.(*plainTest); inGinkgo() && (!plain || test.hasEnded()) {
		return ginkgoSpec{}
	} else if owner != nil && (!plain || !test.hasEnded()) {
		return owner
	}
	return nil
}

// failIn ends the process if there is no test to fail, since nothing else would stop the caller.
func failIn(owner host, message string) {
	if h := hostOfCaller(owner); h != nil {
		h.fail(printable(message))
		return
	}
	place := caller()
	fmt.Fprintf(os.Stderr, "%s:%d: %s\n  No test is known here, so all of them end. Call dsl.ForTest(t) first in each test and subtest.\n",
		filepath.Base(place.File), place.Line, printable(message))
	closeSharedBrowsers()
	os.Exit(1)
}
