package httpjson

import (
	"crypto/subtle"
	"net"
	"net/http"
	"slices"
	"strings"
)

// IsForLoopback is false for a page whose own name has been pointed at this machine.
func IsForLoopback(r *http.Request) bool {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	return host == "127.0.0.1" || host == "localhost" || host == "::1"
}

// HasToken looks in the query and in the headers.
func HasToken(r *http.Request, token string) bool {
	bearer, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	offered := []string{r.URL.Query().Get("token"), r.Header.Get("X-Bridge-Token"), bearer}
	return slices.ContainsFunc(offered, func(given string) bool {
		return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
	})
}
