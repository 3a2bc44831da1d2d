package cli

import (
	"context"
	"os"
	"sync"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	"github.com/flowctl/flowctl/project"
)

// liveConfig follows flowctl.yaml while serve or mcp runs.
type liveConfig struct {
	flags *flags

	mu sync.Mutex
	// loaded is the path and content of the config that is in force.
	loaded   string
	services project.Services
}

// content goes by the text, since two saves may have the same time and size.
func (c *liveConfig) content() string {
	path := c.flags.given.File
	if path == "" {
		path = project.Find(".")
	}
	text, _ := os.ReadFile(path) // read reports what cannot be found or read.
	return path + "\n" + string(text)
}

// read returns the project, even with an error, and what the service takes from it.
func (c *liveConfig) read() (*project.Project, *bridge.Config, error) {
	content := c.content()
	p, err := c.flags.load()
	if err != nil {
		return p, nil, err
	}
	baseURL, err := c.services.BaseURL(p)
	if err != nil {
		return p, nil, err
	}
	c.loaded = content
	return p, &bridge.Config{Defaults: p.Defaults, Runner: p.RunnerOptions(baseURL), Browser: p.BrowserOptions(1), Around: p.FilesAround()}, nil
}

// reload is for bridge.Options.Reload.
func (c *liveConfig) reload() (*bridge.Config, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.content() == c.loaded {
		return nil, nil
	}
	_, config, err := c.read()
	return config, err
}

func (c *liveConfig) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = c.services.Close(context.Background()) // Only a browser can fail to close, and they have none.
}
