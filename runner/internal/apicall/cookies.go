package apicall

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// Jar is a browser's cookie store.
type Jar interface {
	// Get returns the names and values that the browser would send to an address.
	Get(ctx context.Context, address string) ([]Cookie, error)
	Set(ctx context.Context, cookies []Cookie) error
}

// Cookie has the form of the protocol's jar_get and jar_set.
type Cookie struct {
	URL      string `json:"url"`
	Name     string `json:"name"`
	Value    string `json:"value"`
	Domain   string `json:"domain,omitempty"`
	Path     string `json:"path"`
	Secure   bool   `json:"secure"`
	HTTPOnly bool   `json:"http_only"`
	SameSite string `json:"same_site,omitempty"`
	// Expires is in seconds since the epoch; 0 is a session cookie.
	Expires int64 `json:"expires,omitempty"`
}

// longAgo deletes a cookie. Zero and less would mean a session cookie.
const longAgo = 1

var sameSiteNames = map[http.SameSite]string{
	http.SameSiteLaxMode: "Lax", http.SameSiteStrictMode: "Strict", http.SameSiteNoneMode: "None",
}

func cookieHeader(cookies []Cookie) string {
	pairs := make([]string, len(cookies))
	for i, cookie := range cookies {
		pairs[i] = cookie.Value
		if cookie.Name != "" {
			pairs[i] = cookie.Name + "=" + cookie.Value
		}
	}
	return strings.Join(pairs, "; ")
}

func receivedCookies(from *url.URL, header http.Header) []Cookie {
	var cookies []Cookie
	for _, line := range header.Values("Set-Cookie") {
		// net/http refuses names and values that browsers accept, such as JSON, so it gets the attributes only.
		pair, attributes, _ := strings.Cut(line, ";")
		name, value, found := strings.Cut(pair, "=")
		parsed, err := http.ParseSetCookie("name=value;" + attributes)
		if !found || err != nil {
			continue
		}
		cookie := Cookie{
			URL: from.String(), Name: strings.TrimSpace(name), Value: strings.TrimSpace(value),
			Domain: parsed.Domain, Path: parsed.Path, Secure: parsed.Secure, HTTPOnly: parsed.HttpOnly,
			SameSite: sameSiteNames[parsed.SameSite], Expires: expiry(parsed),
		}
		if !strings.HasPrefix(cookie.Path, "/") {
			cookie.Path = defaultPath(from.EscapedPath())
		}
		cookies = append(cookies, cookie)
	}
	return cookies
}

func expiry(cookie *http.Cookie) int64 {
	switch {
	case cookie.MaxAge < 0:
		return longAgo
	case cookie.MaxAge > 0:
		return time.Now().Unix() + int64(cookie.MaxAge)
	case !cookie.Expires.IsZero():
		return max(cookie.Expires.Unix(), longAgo)
	}
	return 0
}

func defaultPath(path string) string {
	if last := strings.LastIndexByte(path, '/'); last > 0 {
		return path[:last]
	}
	return "/"
}
