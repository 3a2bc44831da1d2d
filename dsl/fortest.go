package dsl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"
)

// deadlineMargin leaves a test the time to fail by itself before go test's timeout panics.
const deadlineMargin = 10 * time.Second

// ForTest returns a browser for a plain test. Failures go to t, and its pages close when it ends. Call it in each
// test and subtest, parallel or not: all those with the same browser settings share one process.
func ForTest(t testing.TB, given ...Setting) *Browser {
	if t == nil {
		failIn(nil, "ForTest needs the test's *testing.T")
	}
	return newBrowser(plainTestOf(t), &shared, settings{}, given)
}

// testsByGoroutine lets a failure find its test where there is no page to ask, or the page is another test's.
var testsByGoroutine sync.Map

// goroutine returns the start of a stack, such as "goroutine 7".
func goroutine(stack []byte) string {
	name, _, _ := bytes.Cut(stack, []byte(" ["))
	return string(name)
}

func callingTest() *plainTest {
	found, _ := testsByGoroutine.Load(goroutine(debug.Stack()))
	test, _ := found.(*plainTest)
	return test
}

// plainTest is a host in package testing.
type plainTest struct {
	t       testing.TB
	ctx     context.Context
	doubted doubtLog

	// mu keeps a late write from the end of the test, after which t would panic.
	mu      sync.Mutex
	ended   bool
	message string
}

func plainTestOf(t testing.TB) *plainTest {
	outer := callingTest()
	if outer != nil && outer.t == t {
		return outer
	}
	// t.Context would end before the test's own clean-ups, which may use a page.
	test, id, cancel := &plainTest{t: t, ctx: context.Background()}, goroutine(debug.Stack()), func() {}
	if timed, ok := t.(*testing.T); ok {
		if deadline, has := timed.Deadline(); has {
			margin := min(deadlineMargin, time.Until(deadline)/4)
			test.ctx, cancel = context.WithDeadlineCause(test.ctx, deadline.Add(-margin), errors.New("go test's -timeout is near"))
		}
	}
	testsByGoroutine.Store(id, test)
	t.Cleanup(func() {
		test.doubted.reportLooks(test)
		testsByGoroutine.CompareAndDelete(id, test)
		cancel()
		test.mu.Lock()
		defer test.mu.Unlock()
		test.ended = true
	})
	return test
}

func (p *plainTest) context() context.Context { return p.ctx }
func (p *plainTest) name() string             { return p.t.Name() }
func (p *plainTest) cleanUp(f func())         { p.t.Cleanup(f) }
func (p *plainTest) onFailure(func())         {}
func (p *plainTest) doubts() *doubtLog        { return &p.doubted }

func (p *plainTest) hasEnded() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.ended
}

func (p *plainTest) failure() (string, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.message, p.t.Failed()
}

// write names the caller's line itself. t.Log would need t.Helper in every function of this package.
func (p *plainTest) write(text string, fails bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ended {
		return
	}
	_, _ = fmt.Fprintln(p.t.Output(), text) // It does not fail.
	if fails {
		p.t.Fail()
		if p.message == "" {
			p.message = text
		}
	}
}

func (p *plainTest) note(title, text string, _ bool) {
	p.write(title+": "+strings.ReplaceAll(text, "\n", "\n  "), false)
}

func (p *plainTest) fail(message string) {
	switch text := located(message); {
	case callingTest() == p:
		p.write(text, true)
		p.t.FailNow()
	case bytes.Contains(debug.Stack(), []byte("\ntesting.tRunner(")):
		// Ending a parallel subtest other than through its own t is a panic.
		p.write(text+"\n  A subtest did this, and goes on without the page. Call dsl.ForTest(t) in it, so that it fails by itself.", true)
	default:
		p.write(text, true)
		runtime.Goexit()
	}
}

func (p *plainTest) skip(reason string) {
	if p.write(located(reason), false); callingTest() == p {
		p.t.SkipNow()
	}
}

// located puts the caller's line before a message, and under it the calls that led there, as through a page object.
func located(message string) string {
	for i, frame := range callers() {
		if place := fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line); i == 0 {
			message = place + ": " + message
		} else {
			message += "\n  called from " + place
		}
	}
	return message
}
