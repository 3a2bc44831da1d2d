package runner

import (
	"crypto/rand"
	mathrand "math/rand/v2"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/fileio/envfile"
	"github.com/flowctl/flowctl/runner/internal/apicall"
)

const runIDLength = 10

// environment is what all the steps of a run share, wherever their sessions come from.
type environment struct {
	options   Options
	runID     string
	started   time.Time
	secrets   *secrets
	artifacts artifacts
	api       *apicall.Client
	archives  *archives
}

// newEnvironment fills in the defaults of options. It returns an environment even with an error.
func newEnvironment(options Options) (*environment, error) {
	if options.Env == nil {
		options.Env = envfile.Env(nil).Lookup
	}
	if options.Seed == 0 {
		// Short enough to type again.
		options.Seed = 1 + mathrand.Int64N(999_999_999)
	}
	api, err := apicall.New(options.Proxy, options.IgnoreHTTPSErrors)
	known := options.Kept.shareSecrets(new(secrets))
	known.masker.Add(options.Secrets...)
	known.addAddresses(options.BaseURL, options.DefaultBaseURL, options.Proxy)
	return &environment{
		options: options, runID: strings.ToLower(rand.Text()[:runIDLength]), started: time.Now(),
		secrets: known, artifacts: artifacts(options.Artifacts), api: api, archives: new(archives),
	}, err
}
