package bridge

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/wire"
)

var errOutside = errors.New("it is outside the flows folder; --allow-dir adds a folder")

// allowFile goes by where an absolute path really leads.
func (s *Service) allowFile(path string) error {
	target, ok := realPath(path)
	for _, dir := range append([]string{s.options.FlowsDir}, s.options.AllowDirs...) {
		root, known := realPath(dir)
		if relative, err := filepath.Rel(root, target); ok && known && err == nil && filepath.IsLocal(relative) {
			return nil
		}
	}
	return errOutside
}

// realPath follows the links in as much of a path as exists. It fails on one that leads nowhere.
func realPath(path string) (string, bool) {
	path = filepath.Clean(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved, true
	}
	if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path {
		return "", false
	}
	parent, ok := realPath(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), ok
}

// allowFileURL refuses the spellings that a browser and Go could read differently.
func (s *Service) allowFileURL(address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host != "" && parsed.Host != "localhost" || !strings.HasPrefix(parsed.Path, "/") ||
		strings.ContainsFunc(parsed.Path, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) ||
		strings.Contains(strings.ToLower(parsed.RawPath), "%2f") {
		return errors.New("it is not a plain file:///path URL")
	}
	path := parsed.Path
	if runtime.GOOS == "windows" {
		path = path[1:]
	}
	return s.allowFile(filepath.FromSlash(path))
}

// allowPage says whether the page at an address may be read.
func (s *Service) allowPage(address string) error {
	if schemeOf(address) == "file" {
		return s.allowFileURL(address)
	}
	// Through the broker's routes a flow would have the rights of the process that hosts it.
	if parsed, err := url.Parse(address); err == nil {
		port, _ := strconv.Atoi(parsed.Port())
		ip, notIP := netip.ParseAddr(parsed.Hostname())
		if port != 0 && port == s.brokerPort() && (notIP != nil || ip.Unmap().IsLoopback() || ip.Unmap().IsUnspecified()) {
			return errors.New("that port is the broker's")
		}
	}
	return nil
}

// allowVisit also keeps out schemes such as view-source: and chrome:, which show files and the browser's own state.
func (s *Service) allowVisit(address string) error {
	if !slices.Contains([]string{"http", "https", "file", "data", "blob"}, schemeOf(address)) && address != "about:blank" {
		return errors.New("only http, https, file, data and blob URLs and about:blank can be opened through the bridge")
	}
	return s.allowPage(address)
}

func schemeOf(address string) string {
	scheme, _, _ := strings.Cut(address, ":")
	return strings.ToLower(scheme)
}

// These read nothing of the current page.
var (
	housekeeping = []string{"configure", "flush", "drain", "undo", "watch", "ping", "tab_list", "tab_close"}
	departures   = []string{"nav", "back", "forward", "tab_open", "tab_activate"}
)

// confined is a session that keeps to the service's rights, whatever built its commands.
type confined struct {
	wire.Session
	service *Service
	url     string
}

func (s *Service) confine(lease *registry.Lease) wire.Session {
	return &confined{Session: lease.Session, service: s, url: lease.Page.URL}
}

func (c *confined) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	if err := c.check(command); err != nil {
		return wire.Reply{URL: c.url, Failure: &wire.Failure{Message: err.Error()}}, nil
	}
	reply, err := c.Session.Do(ctx, command)
	if reply.URL != "" {
		c.url = reply.URL
	}
	if !slices.Contains(housekeeping, command.Action) {
		if err := c.checkPage(); err != nil {
			return wire.Reply{URL: c.url, Failure: &wire.Failure{Message: err.Error()}}, nil
		}
	}
	return reply, err
}

func (c *confined) check(command wire.Command) error {
	address, hasURL := command.Args["url"].(string)
	switch command.Action {
	case "nav", "tab_open", "jar_get": // An http step asks for cookies before each request, redirects included.
		if err := c.service.allowVisit(address); hasURL && err != nil {
			return fmt.Errorf("cannot open %s: %w", address, err)
		}
	case "upload":
		for _, fields := range jsonvalue.List[map[string]any](command.Args["files"]) {
			if path, byPath := fields["path"]; byPath {
				// The browser would follow a link before a "..", and uploads all of a folder.
				text, _ := path.(string)
				info, err := os.Stat(text)
				if text != filepath.Clean(text) || c.service.allowFile(text) != nil || err != nil {
					return fmt.Errorf("cannot use %v: %w", path, errOutside)
				}
				if info.IsDir() {
					if _, err := fileio.FilesIn(text, c.service.allowFile); err != nil {
						return fmt.Errorf("cannot use %v: %w", path, err)
					}
				}
			}
		}
	}
	if slices.Contains(housekeeping, command.Action) || slices.Contains(departures, command.Action) {
		return nil
	}
	return c.checkPage()
}

func (c *confined) checkPage() error {
	if err := c.service.allowPage(c.url); err != nil {
		return fmt.Errorf("cannot use the page at %s: %w", c.url, err)
	}
	return nil
}
