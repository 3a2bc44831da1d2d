package broker

import (
	"crypto/subtle"
	"net"
	"net/http"
	"strings"
)

// admit keeps out web pages, which always send a foreign Origin or Host, and those without the token.
func (b *Broker) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		switch {
		case !isLoopbackHost(r.Host), origin != "" && !isExtensionOrigin(origin):
			http.Error(w, "web pages may not use the broker", http.StatusForbidden)
		case !b.hasToken(r):
			http.Error(w, "the broker's token is missing or wrong", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isLoopbackHost(hostPort string) bool {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		host = hostPort
	}
	return host == "127.0.0.1" || host == "localhost" || host == "::1"
}

func isExtensionOrigin(origin string) bool {
	return strings.HasPrefix(origin, "chrome-extension://")
}

func (b *Broker) hasToken(r *http.Request) bool {
	if b.options.Token == "" {
		return true
	}
	bearer, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	for _, given := range []string{r.URL.Query().Get("token"), r.Header.Get("X-Bridge-Token"), bearer} {
		if subtle.ConstantTimeCompare([]byte(given), []byte(b.options.Token)) == 1 {
			return true
		}
	}
	return false
}
