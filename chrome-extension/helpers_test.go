package extension_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/wire"
)

const patience = 30 * time.Second

type object = map[string]any

// atExit holds what stops the browsers that tests share.
var atExit []func()

func TestMain(m *testing.M) {
	code := m.Run()
	for _, stop := range atExit {
		stop()
	}
	os.Exit(code)
}

var managedBrowser = sync.OnceValues(func() (*browser.Browser, error) {
	started, err := browser.Launch(context.Background(), browser.Options{})
	if err == nil {
		atExit = append(atExit, func() { _ = started.Close() })
	}
	return started, err
})

func needBrowser(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// site serves pages on every loopback name. PORT in a page stands for its port.
type site struct{ port string }

func serve(t testing.TB, pages map[string]string) site {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, port, _ := strings.Cut(r.Host, ":")
		page, known := pages[r.URL.Path]
		switch {
		case r.URL.Path == "/api/echo":
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.Copy(w, r.Body)
		case r.URL.Path == "/redirect":
			http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
		case !known:
			http.NotFound(w, r)
		default:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.WriteString(w, "<!doctype html>"+strings.ReplaceAll(page, "PORT", port))
		}
	}))
	t.Cleanup(server.Close)
	return site{port: server.URL[strings.LastIndex(server.URL, ":")+1:]}
}

// url names a page on HOST.localhost, which Chrome resolves by itself.
func (s site) url(host, path string) string {
	return fmt.Sprintf("http://%s.localhost:%s%s", host, s.port, path)
}

// page sends commands to a tab of either kind of browser.
type page struct {
	t    testing.TB
	send func(context.Context, wire.Command) (wire.Reply, error)
}

func managedPage(t testing.TB, url string) page {
	t.Helper()
	needBrowser(t)
	started, err := managedBrowser()
	must(t, err)
	session, err := started.Open(t.Context())
	must(t, err)
	t.Cleanup(func() { session.Release(true) })
	p := page{t, session.Do}
	p.do("watch", nil, nil)
	if url != "" {
		p.do("nav", nil, object{"url": url})
	}
	return p
}

func (p page) run(command wire.Command) wire.Reply {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), 2*patience)
	defer cancel()
	reply, err := p.send(ctx, command)
	must(p.t, err)
	return reply
}

func (p page) try(action string, target, args object) wire.Reply {
	p.t.Helper()
	return p.run(wire.Command{Action: action, Target: target, Args: args, WaitMS: patience.Milliseconds(), MaxMS: patience.Milliseconds()})
}

// do returns the command's data as JSON.
func (p page) do(action string, target, args object) string {
	p.t.Helper()
	reply := p.try(action, target, args)
	if reply.Failure != nil {
		p.t.Fatalf("%s %v %v: %+v", action, target, args, *reply.Failure)
	}
	return string(reply.Data)
}

func (p page) eval(code string) string {
	p.t.Helper()
	return p.do("eval", nil, object{"code": code})
}

func (p page) expect(check object) {
	p.t.Helper()
	p.do("expect", nil, claiming(check))
}

// claiming returns the arguments of an expect command.
func claiming(check object) object {
	claims := wire.Claims(check, 0, false)
	negations, _ := check["not"].([]object)
	for _, negation := range negations {
		claims = append(claims, wire.Claims(negation, 0, true)...)
	}
	return object{"claims": claims}
}

// refuses gives the command little time, as it is meant to fail.
func (p page) refuses(want, action string, target, args object) {
	p.t.Helper()
	reply := p.run(wire.Command{Action: action, Target: target, Args: args, WaitMS: 100, MaxMS: 100})
	if reply.Failure == nil || !strings.Contains(fmt.Sprint(*reply.Failure), want) {
		p.t.Errorf("%s %v %v: got %s and %+v, want a failure with %q", action, target, args, reply.Data, reply.Failure, want)
	}
}

type snapshot struct{ URL, Title, Elements, Text string }

func (p page) snapshot(args object) snapshot {
	p.t.Helper()
	return decode[snapshot](p.t, p.do("snapshot", nil, args))
}

// bid is the locator of the element whose line holds part.
func (s snapshot) bid(t testing.TB, part string) object {
	t.Helper()
	match := regexp.MustCompile(`(?m)^\[(\d+)\] .*` + regexp.QuoteMeta(part)).FindStringSubmatch(s.Elements)
	if match == nil {
		t.Fatalf("no element has %q in:\n%s", part, s.Elements)
	}
	number, _ := strconv.Atoi(match[1])
	return object{"bid": number}
}

func decode[T any](t testing.TB, data string) (value T) {
	t.Helper()
	must(t, json.Unmarshal([]byte(data), &value))
	return value
}

func same[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%v\nwant:\n%v", got, want)
	}
}

func has(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q should not be in:\n%s", part, text)
		}
	}
}

// eventually polls for what announces itself by no event.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	tick := time.NewTicker(20 * time.Millisecond)
	defer tick.Stop()
	for deadline := time.Now().Add(patience); !holds(); <-tick.C {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
