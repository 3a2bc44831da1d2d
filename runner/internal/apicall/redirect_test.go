package apicall

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestCredentialsStayWithTheirHost(t *testing.T) {
	handler := func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusTemporaryRedirect)
			return
		}
		if r.Header.Get("Authorization") == "" {
			w.Header().Set("WWW-Authenticate", `Basic realm="x"`)
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = fmt.Fprintf(w, "%s|%s", r.Header.Get("Authorization"), r.Header.Get("Cookie"))
	}
	home, otherPort := serve(t, handler), serve(t, handler)
	other := strings.Replace(home, "127.0.0.1", "localhost", 1)
	signed := Request{Header: http.Header{"Authorization": {"Bearer key"}, "Cookie": {"a=b"}}}
	challenged := Request{Credentials: url.UserPassword("a", "b")}
	for _, c := range []struct {
		call     Request
		to, want string
	}{
		{signed, otherPort, "Bearer key|a=b"},
		{signed, other, "|"},
		{challenged, otherPort, "Basic YTpi|"},
		{challenged, other, "|"},
	} {
		c.call.Method, c.call.URL = "GET", home+"?to="+url.QueryEscape(c.to)
		if response, err := client(t, "", false).Do(t.Context(), c.call, &memoryJar{}); err != nil || string(response.Body) != c.want {
			t.Errorf("to %s: got %q, %v; want %q", c.to, response.Body, err, c.want)
		}
	}
}
