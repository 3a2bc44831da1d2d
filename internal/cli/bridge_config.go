package cli

import (
	"fmt"
	"os"
	"sync"

	"github.com/flowctl/flowctl/internal/config"
	"github.com/flowctl/flowctl/internal/serve/bridge"
	"github.com/flowctl/flowctl/internal/webserver"
	"github.com/flowctl/flowctl/runner"
)

// liveConfig follows flowctl.yaml while serve or mcp runs.
type liveConfig struct {
	flags *flags

	mu sync.Mutex
	// loaded is the path and content of the config that is in force.
	loaded string
	// served holds the URL of each folder that a config has named. Pages may still be open on an earlier one.
	served map[string]string
	stops  []func()
}

// content goes by the text, since two saves may have the same time and size.
func (c *liveConfig) content() string {
	path := c.flags.configFile
	if path == "" {
		dir, _ := os.Getwd() // read reports what cannot be found or read.
		path = config.Find(dir)
	}
	text, _ := os.ReadFile(path)
	return path + "\n" + string(text)
}

// read returns the settings, even with an error, and their base URL.
func (c *liveConfig) read() (*settings, string, error) {
	content := c.content()
	s, err := c.flags.resolve()
	if err != nil {
		return s, "", err
	}
	baseURL := s.BaseURL
	if s.Serve != "" {
		if baseURL, err = c.serve(s.Serve); err != nil {
			return s, "", err
		}
	}
	c.loaded = content
	return s, baseURL, nil
}

func (c *liveConfig) serve(dir string) (string, error) {
	if c.served[dir] == "" {
		url, stop, err := webserver.ServeDir(dir)
		if err != nil {
			return "", environment(fmt.Errorf("serve %s: %w", nearby(dir), err))
		}
		c.served[dir], c.stops = url, append(c.stops, stop)
	}
	return c.served[dir], nil
}

// reload is for bridge.Options.Reload.
func (c *liveConfig) reload() (*bridge.Config, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.content() == c.loaded {
		return nil, nil
	}
	s, baseURL, err := c.read()
	if err != nil {
		return nil, err
	}
	return new(s.bridgeConfig(baseURL)), nil
}

func (c *liveConfig) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, stop := range c.stops {
		stop()
	}
}

func (s *settings) bridgeConfig(baseURL string) bridge.Config {
	options := runner.Options{
		Vars: s.flagVars, DefaultVars: s.Vars, DefaultBaseURL: baseURL, Secrets: s.Secrets, Timeout: s.Timeout, SlowMo: s.SlowMo,
		TestIDAttribute: s.TestIDAttribute, Artifacts: s.Artifacts, Seed: s.seed(), Proxy: s.Proxy, IgnoreHTTPSErrors: s.IgnoreHTTPSErrors,
	}
	if s.targetByFlag() {
		options.BaseURL = baseURL
	}
	return bridge.Config{Defaults: s.Defaults, Runner: options, Browser: s.browserOptions(1)}
}
