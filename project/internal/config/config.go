// Package config reads flowctl.yaml.
package config

import (
	"math"
	"time"

	"github.com/flowctl/flowctl/project/internal/webserver"
	"github.com/flowctl/flowctl/schema"
)

// AutoWorkers is no number that anyone would give by mistake.
const AutoWorkers = math.MinInt32

// Config holds the keys of flowctl.yaml. A zero value means that the key is not set. Paths are
// absolute, apart from "-" for a report and a browser given by name.
type Config struct {
	// File is the path as shown to users, and Dir its absolute folder.
	File, Dir string

	JUnit       string
	JUnitStrict bool
	TAP         string
	JSON        string
	HTML        string
	Trace       string
	Artifacts   string

	BaseURL string
	Serve   string
	EnvFile string
	Vars    map[string]any

	// Project names the projects to run.
	Project []string
	Tag     []string
	SkipTag []string
	Grep    string

	LastFailed bool
	Shard      string
	Timings    string

	Retries     int
	FailOnFlaky bool
	Repeat      int
	Stress      bool
	FailFast    bool
	Watch       bool

	Workers         int
	KeepGoing       bool
	Timeout         time.Duration
	Isolation       string
	Seed            string
	UpdateSnapshots bool
	Fix             bool

	Browser           string
	BrowserArg        []string
	Headed            bool
	SlowMo            time.Duration
	Proxy             string
	IgnoreHTTPSErrors bool

	Defaults        schema.Defaults
	TestIDAttribute string
	Axe             string
	WebServers      []webserver.Spec
	// Setup and Teardown hold paths of flow files.
	Setup, Teardown []string
	Projects        []Project

	// Secrets holds the values of the secret env variables that were expanded into the config.
	Secrets []string
}

// Project is a named variation in which every flow runs once.
type Project struct {
	Name         string
	BaseURL      string
	Vars         map[string]any
	Defaults     schema.Defaults
	Tag, SkipTag []string
	// Browser replaces the config's. The others add to the config's.
	Browser         string
	WebServers      []webserver.Spec
	Setup, Teardown []string
}
