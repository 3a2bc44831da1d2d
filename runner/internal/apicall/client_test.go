package apicall

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

type memoryJar struct {
	cookies []Cookie
	err     error
}

func (j *memoryJar) Get(context.Context, string) ([]Cookie, error) { return j.cookies, j.err }

func (j *memoryJar) Set(_ context.Context, cookies []Cookie) error {
	j.cookies = append(j.cookies, cookies...)
	return nil
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func client(t *testing.T, proxy string, ignoreHTTPSErrors bool) *Client {
	c, err := New(proxy, ignoreHTTPSErrors)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func TestCookiesFollowRedirects(t *testing.T) {
	base := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/auth/login" {
			w.Header().Add("Set-Cookie", `user={"name":"Zoë"}; HttpOnly; SameSite=Lax`)
			w.Header().Add("Set-Cookie", "old=; Max-Age=0; Path=/")
			http.Redirect(w, r, "/home", http.StatusFound)
			return
		}
		_, _ = fmt.Fprint(w, r.Header.Get("Cookie"))
	})
	jar := &memoryJar{cookies: []Cookie{{Name: "theme", Value: "dark"}}}
	response, err := client(t, "", false).Do(t.Context(), Request{Method: "POST", URL: base + "/auth/login"}, jar)
	if want := `theme=dark; user={"name":"Zoë"}; old=`; err != nil || string(response.Body) != want {
		t.Fatalf("got %q, %v; want %q", response.Body, err, want)
	}
	if user := jar.cookies[1]; user.Path != "/auth" || !user.HTTPOnly || user.SameSite != "Lax" || user.Expires != 0 {
		t.Errorf("stored %+v", user)
	}
	if old := jar.cookies[2]; old.Expires != longAgo {
		t.Errorf("stored %+v, want it expired", old)
	}
}

func TestCredentialsAnswerOnlyTheirHostsChallenge(t *testing.T) {
	base := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		user, password, ok := r.BasicAuth()
		if !ok {
			w.Header().Set("WWW-Authenticate", `Basic realm="x"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		body, _ := io.ReadAll(r.Body)
		_, _ = fmt.Fprintf(w, "%s %s %s", user, password, body)
	})
	c := client(t, "", false)
	call := Request{Method: "PUT", URL: base, Body: []byte("tea"), Credentials: url.UserPassword("ada", "lovelace")}
	if response, err := c.Do(t.Context(), call, &memoryJar{}); err != nil || string(response.Body) != "ada lovelace tea" {
		t.Errorf("got %q, %v", response.Body, err)
	}
	call.URL += "?to=" + strings.Replace(base, "127.0.0.1", "other.localhost", 1)
	if response, err := c.Do(t.Context(), call, &memoryJar{}); err != nil || response.Status != http.StatusUnauthorized {
		t.Errorf("another host: got %d, %v", response.Status, err)
	}
}

func TestProxyGetsTheRequestWithItsQueryEscaped(t *testing.T) {
	proxy := serve(t, func(w http.ResponseWriter, r *http.Request) { _, _ = fmt.Fprint(w, r.RequestURI) })
	response, err := client(t, strings.TrimPrefix(proxy, "http://"), false).
		Do(t.Context(), Request{Method: "GET", URL: "http://shop.test/find?q=café au lait"}, &memoryJar{})
	if want := "http://shop.test/find?q=caf%C3%A9%20au%20lait"; err != nil || string(response.Body) != want {
		t.Errorf("got %q, %v", response.Body, err)
	}
	if _, err := New("http://", false); err == nil {
		t.Error("a proxy with no host was accepted")
	}
}

func TestCertificatesAreCheckedUnlessIgnored(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	for _, ignore := range []bool{false, true} {
		_, err := client(t, "", ignore).Do(t.Context(), Request{Method: "GET", URL: server.URL}, &memoryJar{})
		if (err == nil) != ignore {
			t.Errorf("ignore %v: got %v", ignore, err)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	base := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/loop" {
			http.Redirect(w, r, "/loop", http.StatusFound)
			return
		}
		_, _ = w.Write(make([]byte, maxBodyMiB<<20+1))
	})
	c := client(t, "", false)
	for path, want := range map[string]string{"/loop": "20 redirects", "/big": "16 MiB"} {
		_, err := c.Do(t.Context(), Request{Method: "GET", URL: base + path}, &memoryJar{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	broken := errors.New("no jar")
	if _, err := c.Do(t.Context(), Request{Method: "GET", URL: base}, &memoryJar{err: broken}); !errors.Is(err, broken) {
		t.Errorf("got %v, want the jar's error", err)
	}
}
