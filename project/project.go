// Package project loads, plans and runs a flowctl.yaml with its flows, as flowctl run does: the env file, web
// servers, setup flows, filters, shards and the record of failures. It prints nothing and writes no report.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/fileio/envfile"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/project/internal/config"
	"github.com/flowctl/flowctl/runner"
)

// The folders of a project, beside its config, unless others are named.
const (
	DefaultFlows     = "flows"
	DefaultArtifacts = "flowctl-results"
)

const (
	stressRepeats = 20
	maxRepeats    = 10_000
	maxRetries    = 100
)

// AutoWorkers is Config.Workers for workers: auto.
const AutoWorkers = config.AutoWorkers

// Config has a field for each key of flowctl.yaml, such as BaseURL for base_url. File and Dir say where it lies.
type Config = config.Config

// Overrides beat the config file, as the flags of flowctl run do. Errors call them by those flags' names.
type Overrides struct {
	// Config replaces each key for which it is not zero. Its Vars and Secrets add to the file's, and its File names the file.
	Config
	// Explicit names the keys or flags, such as "retries", that replace the file's even if they are zero.
	Explicit []string
	// Var holds more vars, as NAME=VALUE.
	Var []string
	// FromStep is as in runner.Options.
	FromStep string
	// AllowFile is as in schema.LoadOptions.
	AllowFile func(path string) error
}

// Project is a config file with the environment, and then the overrides, laid over it.
type Project struct {
	Config
	// Written is the config file alone.
	Written Config
	// ConfigPath is set also if the config cannot be read, and is empty if there is none.
	ConfigPath string
	// Env holds the variables of the env file.
	Env map[string]string
	// Part is what Shard comes to, and is nil in a run of the whole suite.
	Part *runner.Shard

	overrides Overrides
	givenVars map[string]any
	masker    secret.Masker
	warnings  diag.List
}

// ConfigSchema returns the JSON Schema of flowctl.yaml. It refers to the flow schema as flow.schema.json.
func ConfigSchema() []byte { return config.JSON() }

// Find returns the nearest flowctl.yaml or flowctl.yml in dir or above it, or "" if there is none.
func Find(dir string) string { return config.Find(dir) }

// Load reads the config file at path, or else the one that Find gives for that folder, if any. An empty path is the
// working directory. Even with an error it returns a project, which says where the error must be reported.
func Load(path string, overrides Overrides) (*Project, error) {
	p := &Project{overrides: overrides}
	configErr := p.readConfig(path)
	p.applyOverrides()
	p.Artifacts = fileio.Nearby(cmp.Or(p.Artifacts, filepath.Join(p.Dir, DefaultArtifacts)))
	if p.Stress && p.Repeat == 0 {
		p.Repeat = stressRepeats
	}
	p.masker.Add(p.Secrets...)
	shardErr := p.readShard()
	if configErr != nil {
		return p, configErr
	}
	_, grepErr := p.grep()
	return p, errors.Join(p.readEnv(), p.readVars(), grepErr, p.checkTarget(), p.checkExecution(), shardErr)
}

func (p *Project) readConfig(path string) (err error) {
	if p.overrides.File != "" {
		p.ConfigPath = p.overrides.File
	} else if path == "" {
		if path, err = os.Getwd(); err != nil {
			return environment(fmt.Errorf("find the working directory: %w", err))
		}
		p.ConfigPath = Find(path)
	} else if info, err := os.Stat(path); err == nil && info.IsDir() {
		p.ConfigPath, p.Dir = Find(path), path
	} else {
		p.ConfigPath = path
	}
	if p.ConfigPath == "" {
		return nil
	}
	file, problems := config.Load(p.ConfigPath, p.overrides.EnvFile)
	if problems.HasErrors() {
		return problems
	}
	p.Config, p.Written, p.warnings = *file, *file, problems
	return nil
}

func (p *Project) applyOverrides() {
	p.Browser = cmp.Or(os.Getenv("FLOWCTL_BROWSER"), p.Browser)
	own := reflect.ValueOf(&p.Config).Elem()
	for field, value := range reflect.ValueOf(p.overrides.Config).Fields() {
		switch field.Name {
		case "File", "Dir", "Vars", "Secrets", "BaseURL", "Serve": // None of these simply replaces the file's.
		default:
			if !value.IsZero() || p.isExplicit(field.Name) {
				own.FieldByIndex(field.Index).Set(value)
			}
		}
	}
	if os.Getenv("FLOWCTL_BROWSER") != "" || p.overrides.Browser != "" {
		p.Projects = slices.Clone(p.Projects)
		for i := range p.Projects {
			p.Projects[i].Browser = ""
		}
	}
	p.Secrets = slices.Concat(p.Secrets, p.overrides.Secrets)
	if p.targetIsGiven() {
		p.BaseURL, p.Serve = p.overrides.BaseURL, p.overrides.Serve
	}
}

var withoutSeparators = strings.NewReplacer("-", "", "_", "")

// isExplicit reports whether Overrides.Explicit names a field of Config.
func (p *Project) isExplicit(field string) bool {
	return slices.ContainsFunc(p.overrides.Explicit, func(key string) bool { return strings.EqualFold(withoutSeparators.Replace(key), field) })
}

// targetIsGiven reports whether the base URL is an override, and so beats those of flows.
func (p *Project) targetIsGiven() bool { return p.overrides.BaseURL != "" || p.overrides.Serve != "" }

func (p *Project) readEnv() error {
	if p.EnvFile == "" {
		return nil
	}
	env, problems := envfile.Read(fileio.Nearby(p.EnvFile))
	if problems.HasErrors() {
		return problems
	}
	p.Env, p.warnings = env, append(p.warnings, problems...)
	return nil
}

func (p *Project) readVars() error {
	p.givenVars = jsonvalue.Merged(p.overrides.Vars)
	for i, assignment := range p.overrides.Var {
		name, value, ok := strings.Cut(assignment, "=")
		if name = strings.TrimSpace(name); !ok || name == "" {
			// The text is not quoted: it may be a secret that has lost its name.
			return fmt.Errorf("--var number %d is not of the form NAME=VALUE", i+1)
		}
		p.givenVars[name] = value
	}
	return nil
}

func (p *Project) grep() (*regexp.Regexp, error) {
	grep, err := regexp.Compile(p.Grep)
	if err != nil {
		return nil, fmt.Errorf("--grep: %w", err)
	}
	return grep, nil
}

func (p *Project) checkTarget() error {
	if p.isExplicit("BaseURL") && p.overrides.BaseURL == "" {
		return errors.New("--base-url is empty; is a shell variable unset?")
	}
	if p.BaseURL != "" && p.Serve != "" {
		return errors.New("a base URL and a folder to serve are both given; keep one")
	}
	if p.Serve != "" {
		if info, err := os.Stat(p.Serve); err != nil || !info.IsDir() {
			return fmt.Errorf("cannot serve %s: there is no such folder", fileio.Nearby(p.Serve))
		}
	}
	if given := p.overrides.BaseURL; given != "" && !fileio.IsWholeURL(given) {
		return fmt.Errorf("--base-url %q is not a whole URL, such as http://localhost:3000", secret.HideUserInfo(given))
	}
	return nil
}

func (p *Project) checkExecution() error {
	var errs []error
	if p.Workers < 0 && p.Workers != AutoWorkers || p.Workers == 0 && p.isExplicit("Workers") {
		errs = append(errs, fmt.Errorf("--workers must be at least 1, not %d", p.Workers))
	}
	if p.Retries < 0 || p.Retries > maxRetries {
		errs = append(errs, fmt.Errorf("--retries must be from 0 to %d, not %d", maxRetries, p.Retries))
	}
	if given := p.overrides.Repeat; given < 0 || given > maxRepeats || given == 0 && p.isExplicit("Repeat") {
		errs = append(errs, fmt.Errorf("--repeat must be from 1 to %d, not %d", maxRepeats, given))
	}
	if !slices.Contains([]string{"", "off", "on-failure", "on"}, p.Trace) {
		errs = append(errs, fmt.Errorf("--trace must be off, on-failure or on, not %q", p.Trace))
	}
	if p.Watch && p.overrides.Fix {
		errs = append(errs, errors.New("--fix cannot be used with --watch: it would rewrite the files that you are editing"))
	}
	if p.Isolation != "" && p.Isolation != "reset" && p.Isolation != "context" {
		errs = append(errs, fmt.Errorf("--isolation must be reset or context, not %q", p.Isolation))
	}
	return errors.Join(errs...)
}

// seed returns the seed as the runner takes it, where zero asks for a random one.
func (p *Project) seed() int64 {
	if n, err := strconv.ParseInt(p.Seed, 10, 64); p.Seed == "" || (err == nil && n != 0) {
		return n
	}
	return int64(crc32.ChecksumIEEE([]byte(p.Seed))) + 1
}

// Mask hides the config's secrets, and the passwords of URLs, in text that does not come from the runner.
func (p *Project) Mask(text string) string { return secret.MaskURLs(p.masker.Mask(text)) }

// FilesAround returns the setup and teardown files of the config and of all its projects.
func (p *Project) FilesAround() []string {
	files := slices.Concat(p.Setup, p.Teardown)
	for _, own := range p.Projects {
		files = slices.Concat(files, own.Setup, own.Teardown)
	}
	return files
}

// RunnerOptions returns the options that hold for single steps too. baseURL comes from Services.BaseURL.
func (p *Project) RunnerOptions(baseURL string) runner.Options {
	options := runner.Options{
		Vars: p.givenVars, DefaultVars: p.Vars, DefaultBaseURL: baseURL, Env: envfile.Env(p.Env).Lookup, Secrets: p.Secrets,
		Timeout: p.Timeout, SlowMo: p.SlowMo, TestIDAttribute: p.TestIDAttribute, Artifacts: p.Artifacts, Seed: p.seed(),
		Proxy: p.Proxy, IgnoreHTTPSErrors: p.IgnoreHTTPSErrors, Axe: p.Axe,
	}
	if p.targetIsGiven() {
		options.BaseURL = baseURL
	}
	return options
}

// BrowserOptions returns the options of the project's browser, with some tabs kept warm.
func (p *Project) BrowserOptions(tabs int) browser.Options {
	options := browser.Options{
		Path: p.Browser, Args: p.BrowserArg, Headed: p.Headed, Proxy: p.Proxy, IgnoreHTTPSErrors: p.IgnoreHTTPSErrors, Warm: tabs,
	}
	if p.Isolation == "context" {
		options.Isolation = browser.IsolateByContext
	}
	return options
}
