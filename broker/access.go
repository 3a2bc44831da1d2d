package broker

import (
	"net/http"
	"strings"

	"github.com/flowctl/flowctl/internal/link/httpjson"
)

const (
	extensionScheme = "chrome-extension://"
	extensionPath   = "/extension"
)

// authorize keeps out web pages, extensions anywhere but at their socket, and those without the token.
func (b *Broker) authorize(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !httpjson.IsForLoopback(r), b.isFromWebPage(r):
			httpjson.Error(w, http.StatusForbidden, "web pages may not use the broker")
		case isFromExtension(r) && r.URL.Path != extensionPath:
			httpjson.Error(w, http.StatusForbidden, "browser extensions may not use this route")
		case b.options.Token != "" && !httpjson.HasToken(r, b.options.Token):
			httpjson.Error(w, http.StatusUnauthorized, "the broker's token is missing or wrong")
		case r.ContentLength > httpjson.MaxBody:
			httpjson.Error(w, http.StatusRequestEntityTooLarge, httpjson.TooLarge)
		default:
			r.Body = http.MaxBytesReader(w, r.Body, httpjson.MaxBody)
			next.ServeHTTP(w, r)
		}
	})
}

// isFromWebPage goes by Sec-Fetch-Site where a browser sends no Origin, as for an image or a link.
func (b *Broker) isFromWebPage(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return !strings.HasPrefix(origin, extensionScheme) && origin != b.options.WorkerOrigin
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return site != "" && site != "none"
}

// isFromExtension also knows an extension's GET, which has no Origin. It differs from an address
// that a person enters only in being no navigation.
func isFromExtension(r *http.Request) bool {
	return strings.HasPrefix(r.Header.Get("Origin"), extensionScheme) ||
		r.Header.Get("Sec-Fetch-Site") == "none" && r.Header.Get("Sec-Fetch-Mode") != "navigate"
}

func (b *Broker) isExtensionOrigin(origin string) bool {
	if id, ok := strings.CutPrefix(origin, extensionScheme); ok {
		return b.options.Extensions == nil || b.options.Extensions.Has(id)
	}
	return origin != "" && origin == b.options.WorkerOrigin
}
