package apicall

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
)

func TestCredentialsStayWithTheirOrigin(t *testing.T) {
	handler := func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusTemporaryRedirect)
			return
		}
		if r.Header.Get("Authorization") == "" {
			w.Header().Set("WWW-Authenticate", `Basic realm="x"`)
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = fmt.Fprintf(w, "%s|%s|%v", r.Header.Get("Authorization"), r.Header.Get("Cookie"), r.Referer() != "")
	}
	// They differ only in their port.
	home, other := serve(t, handler), serve(t, handler)
	signed := Request{Header: http.Header{"Authorization": {"Bearer key"}, "Cookie": {"a=b"}}}
	challenged := Request{Credentials: url.UserPassword("a", "b")}
	for _, c := range []struct {
		call     Request
		to, want string
	}{
		{signed, home, "Bearer key|a=b|true"},
		{signed, other, "||false"},
		{signed, other + "?to=" + home, "||false"},
		{challenged, home, "Basic YTpi||true"},
		{challenged, other, "||false"},
	} {
		c.call.Method, c.call.URL = "GET", home+"?to="+url.QueryEscape(c.to)
		if response, err := client(t, "", false).Do(t.Context(), c.call, &memoryJar{}); err != nil || string(response.Body) != c.want {
			t.Errorf("to %s: got %q, %v; want %q", c.to, response.Body, err, c.want)
		}
	}
}
