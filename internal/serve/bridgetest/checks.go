package bridgetest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// Patience is how long a test waits for what should come at once.
const Patience = 60 * time.Second

const poll = 5 * time.Millisecond

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Contains checks that a value's text has each part.
func Contains(t testing.TB, value any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := fmt.Sprint(value); !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// Lacks checks that a value's text has none of the parts.
func Lacks(t testing.TB, value any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := fmt.Sprint(value); strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

// Eventually waits until something holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); <-time.After(poll) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Receive waits for a channel.
func Receive[T any](t testing.TB, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(Patience):
		t.Fatal("gave up waiting for a channel")
	}
	return value
}

// Write takes names and contents in turn.
func Write(t testing.TB, dir string, files ...string) {
	t.Helper()
	for ; len(files) > 0; files = files[2:] {
		path := filepath.Join(dir, files[0])
		Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		Must(t, os.WriteFile(path, []byte(files[1]), 0o644))
	}
}

// Main runs a package's tests, and fails if they leave a goroutine of flowctl's or of a socket's.
func Main(m *testing.M) {
	code := m.Run()
	for deadline := time.Now().Add(10 * time.Second); code == 0 && flag.Lookup("test.fuzz").Value.String() == ""; <-time.After(poll) {
		left := leaked()
		if left == "" {
			break
		}
		if time.Now().After(deadline) {
			fmt.Println("leaked goroutines:\n" + left)
			code = 1
		}
	}
	os.Exit(code)
}

func leaked() (stacks string) {
	all := make([]byte, 1<<22)
	// The first is this one.
	for _, stack := range strings.Split(string(all[:runtime.Stack(all, true)]), "\n\n")[1:] {
		if strings.Contains(stack, "github.com/flowctl/") || strings.Contains(stack, "coder/websocket") {
			stacks += stack + "\n\n"
		}
	}
	return stacks
}
