package bridge

import (
	"net/http"
	"reflect"
	"slices"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

const staleBrowser = "warning: the config's browser settings have changed, but the browser is running: restart flowctl to apply them"

// Config is the part of the Options that flowctl.yaml can change while the service runs.
type Config struct {
	// Defaults and Runner apply to every flow, as the config does in flowctl run.
	Defaults schema.Defaults
	Runner   runner.Options
	Browser  browser.Options
	// Around holds the paths of the setup and teardown files.
	Around []string
}

// adopt adds the service's rights and secrets to a config, and makes it the current one.
func (s *Service) adopt(config Config) {
	config.Runner.Env = func(name string) (string, bool) {
		value, ok := s.options.Env[name]
		return value, ok
	}
	config.Runner.Secrets = slices.Clone(config.Runner.Secrets)
	for name, value := range s.options.Env {
		if secret.IsSecretName(name) {
			config.Runner.Secrets = append(config.Runner.Secrets, value)
		}
	}
	s.masker.Add(config.Runner.Secrets...)
	s.config.Store(&config)
}

// currentConfig looks for a change first. With an error it returns the last config that loaded.
func (s *Service) currentConfig() (*Config, error) {
	if s.options.Reload == nil {
		return s.config.Load(), nil
	}
	s.reloading.Lock()
	defer s.reloading.Unlock()
	changed, err := s.options.Reload()
	if err != nil {
		return s.config.Load(), refusal{http.StatusBadRequest, err}
	}
	if changed != nil {
		s.adopt(*changed)
	}
	return s.config.Load(), nil
}

// browserIsStale reports whether the managed browser was started with other settings than a config's.
func (s *Service) browserIsStale(config *Config) bool {
	s.launching.Lock()
	defer s.launching.Unlock()
	return s.browser != nil && !reflect.DeepEqual(s.launchedWith, config.Browser)
}
