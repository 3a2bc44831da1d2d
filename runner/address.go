package runner

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/schema"
)

var (
	hasScheme    = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	hostAndPort  = regexp.MustCompile(`^[\w.-]+:\d+([/?#]|$)`)
	percentSigns = regexp.MustCompile(`%([0-9a-fA-F]{2})?`)
)

// resolveURL makes an address absolute as a link on the page at base would be.
// Its error is a schema.Diagnostic without a place.
func resolveURL(base, address string) (string, error) {
	address = strings.TrimSpace(address)
	switch {
	case hostAndPort.MatchString(address):
		return "", schema.Diagnostic{Message: fmt.Sprintf("the URL %s has no scheme", jsonvalue.Literal(address)), Fix: "start it with http:// or https://"}
	case hasScheme.MatchString(address):
		return address, nil
	case base == "":
		return "", schema.Diagnostic{
			Message: fmt.Sprintf("the URL %s is relative and there is no base URL", jsonvalue.Literal(address)),
			Fix:     "pass --base-url or --serve, or set base_url in the flow or in flowctl.yaml",
		}
	}
	root, err := url.Parse(base)
	if err != nil || root.Opaque != "" || root.Scheme == "" {
		return "", schema.Diagnostic{Message: fmt.Sprintf("the base URL %s is not absolute", jsonvalue.Literal(base)), Fix: "write it as http://host:port"}
	}
	// The fragment is the page's business, and browsers accept a bare % in a path.
	address, fragment, hasFragment := strings.Cut(address, "#")
	path, query, hasQuery := strings.Cut(address, "?")
	path = percentSigns.ReplaceAllStringFunc(path, func(sign string) string {
		if sign == "%" {
			return "%25"
		}
		return sign
	})
	if hasQuery {
		path += "?" + query
	}
	root.Fragment = ""
	resolved, err := root.Parse(path)
	if err != nil {
		return "", schema.Diagnostic{Message: fmt.Sprintf("%s is not a URL", jsonvalue.Literal(address))}
	}
	if hasFragment {
		return resolved.String() + "#" + fragment, nil
	}
	return resolved.String(), nil
}

func originOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	return parsed.Scheme + "://" + parsed.Host
}
