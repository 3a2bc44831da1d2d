package bridge

import (
	"context"
	"maps"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/wire"
)

const (
	originTime = 2 * time.Second
	// UnknownOrigin stands in for a page's origin while a flow is checked without the page.
	UnknownOrigin = "http://localhost"
)

// mayBeWhole matches an address with a scheme, and one that a var may give a scheme.
var mayBeWhole = regexp.MustCompile(`^\s*([a-zA-Z][a-zA-Z0-9+.-]*:|\$\{)`)

// webOrigin returns the scheme and host of a web page's address, and nothing for any other.
func webOrigin(address string) string {
	parsed, err := url.Parse(originOf(address))
	if err != nil || parsed.Host == "" {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}

// originNow asks the page, since the registry hears of a navigation late.
func originNow(ctx context.Context, lease *registry.Lease) string {
	ctx, cancel := context.WithTimeout(ctx, originTime)
	defer cancel()
	if reply, err := lease.Do(ctx, wire.Command{Action: "ping"}); err == nil && reply.URL != "" {
		return webOrigin(reply.URL)
	}
	return webOrigin(lease.Page.URL)
}

// originOfPage does not wait for a page that is busy.
func (s *Service) originOfPage(ctx context.Context, id string) string {
	for _, page := range s.List(ctx).Pages {
		if page.ID == id {
			return webOrigin(page.URL)
		}
	}
	return ""
}

// mayNeedBase reports whether a command has a URL that is not written whole, or calls a flow that may.
func mayNeedBase(keys map[string]any) bool {
	needs := keys["do"] == "flow"
	mapURLs(keys, func(address string) string {
		needs = needs || webOrigin(address) == ""
		return address
	})
	return needs
}

// withWholeURLs returns a command that means the same in a flow that has another base URL, or none.
func withWholeURLs(keys map[string]any, origin string) map[string]any {
	return mapURLs(keys, func(address string) string {
		if mayBeWhole.MatchString(address) {
			return address
		}
		if address = strings.TrimSpace(address); strings.HasPrefix(address, "//") {
			scheme, _, _ := strings.Cut(origin, "//")
			return scheme + address
		}
		return origin + "/" + strings.TrimPrefix(address, "/")
	})
}

// mapURLs returns a copy of a command, or of one of its checks, with the URLs replaced that a base URL applies to.
func mapURLs(keys map[string]any, replace func(string) string) map[string]any {
	keys = maps.Clone(keys)
	goes := wire.Visits.Has(keys["do"])
	for key, value := range keys {
		if address, isText := value.(string); isText && (key == "url_is" || key == "url" && goes) {
			keys[key] = replace(address)
		} else if key == "expect" || key == "if" || key == "not" {
			keys[key] = jsonvalue.MapObjects(value, func(check map[string]any) map[string]any { return mapURLs(check, replace) })
		}
	}
	return keys
}
