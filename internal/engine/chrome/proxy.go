package chrome

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// CheckProxy refuses what Chrome would ignore in silence, going direct, or fail
// on with every request.
func CheckProxy(proxy string) error {
	if proxy == "" {
		return nil
	}
	if strings.Contains(proxy, "@") {
		return errors.New("the proxy URL has a user name or password, which a browser does not accept there")
	}
	full := proxy
	if !strings.Contains(full, "://") {
		full = "http://" + full
	}
	u, err := url.Parse(full)
	if err != nil || u.Hostname() == "" || strings.TrimSuffix(full, "/") != u.Scheme+"://"+u.Host ||
		!slices.Contains([]string{"http", "https", "socks4", "socks5"}, u.Scheme) {
		return fmt.Errorf("proxy %q is not valid; write it as http://host:port (or https, socks4, socks5)", proxy)
	}
	return nil
}
