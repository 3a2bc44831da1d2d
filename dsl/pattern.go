package dsl

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"strings"
)

var (
	methodFirst = regexp.MustCompile(`^([A-Za-z]+)[ \t]+([/*].*|\S+/.*)$`)
	wildcard    = regexp.MustCompile(`\{(\w+|\w+\.\.\.|\$)}`)
)

// routeOf returns the keys for a glob or a pattern of http.ServeMux, and the pattern without its method.
// A path that ends in a slash is a subtree if it has a method, or is a handler's.
func routeOf(pattern string, forHandler bool) (route keys, path string) {
	route, path = keys{}, pattern
	if parts := methodFirst.FindStringSubmatch(pattern); parts != nil {
		route["method"], path = strings.ToUpper(parts[1]), parts[2]
	}
	glob := wildcard.ReplaceAllStringFunc(path, func(name string) string {
		switch {
		case name == "{$}":
			return ""
		case strings.HasSuffix(name, "...}"):
			return "**"
		}
		return "*"
	})
	if strings.HasSuffix(path, "/") && (forHandler || path != pattern) {
		glob += "**"
	}
	route["url"] = glob
	return route, path
}

// hasWildcard counts a brace that is left open, so that it is refused.
func hasWildcard(path string) bool {
	return wildcard.MatchString(path) || strings.Count(path, "{") != strings.Count(path, "}")
}

func withPathValues(path string, answer http.Handler) (_ http.Handler, err error) {
	if !strings.HasPrefix(path, "/") || strings.ContainsAny(path, "*?") {
		return nil, fmt.Errorf("Handle: %q has a {wildcard}, so it must be a path with no * or ?", path)
	}
	// A ServeMux has no other way to refuse a pattern.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("Handle: %v", cause)
		}
	}()
	mux := http.NewServeMux()
	mux.Handle(path, answer)
	return mux, nil
}

// withPattern adds a pattern's url and method to a step's keys. A method among the keys wins.
func withPattern(own keys, pattern string) keys {
	route, _ := routeOf(pattern, false)
	maps.Copy(route, own)
	return route
}
