package cli

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/config"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/envfile"
	"github.com/flowctl/flowctl/runner"
)

const (
	browserVariable  = "FLOWCTL_BROWSER"
	defaultArtifacts = "flowctl-results"
	stressRepeats    = 20
	maxRepeats       = 10_000
	maxRetries       = 100
)

var traceModes = []string{"off", "on-failure", "on"}

// settings is the config file with the environment, and then the flags, laid over it.
type settings struct {
	config.Config
	flags *flags
	// file is the config file alone.
	file config.Config
	// configPath is set also if the config cannot be read.
	configPath string
	// noteFile, if set, hears of each file that a flow names.
	noteFile func(path string) error
	// sources stands in for flow files while --fix tries a change.
	sources map[string][]byte

	flagVars map[string]any
	env      envfile.Env
	grep     *regexp.Regexp
	warnings diag.List
	// shard is nil in a run of the whole suite.
	shard *runner.Shard
}

// resolve returns settings even with an error: they say where the error must be reported.
func (f *flags) resolve() (*settings, error) {
	s := &settings{flags: f}
	configErr := s.readConfig()
	s.Config = s.file
	s.Browser = cmp.Or(os.Getenv(browserVariable), s.Browser)
	s.applyFlags()
	s.Artifacts = nearby(cmp.Or(s.Artifacts, filepath.Join(s.Dir, defaultArtifacts)))
	if s.Stress && s.Repeat == 0 {
		s.Repeat = stressRepeats
	}
	shardErr := s.readShard()
	if configErr != nil {
		return s, configErr
	}
	return s, errors.Join(s.readEnv(), s.readVars(), s.readGrep(), s.checkTarget(), s.checkExecution(), shardErr)
}

func (s *settings) readConfig() error {
	path := s.flags.configFile
	if path == "" {
		dir, err := os.Getwd()
		if err != nil {
			return environment(fmt.Errorf("find the working directory: %w", err))
		}
		if path = config.Find(dir); path == "" {
			return nil
		}
	}
	s.configPath = path
	file, problems := config.Load(path, s.flags.given.EnvFile)
	if problems.HasErrors() {
		return problems
	}
	s.file, s.warnings = *file, problems
	return nil
}

func (s *settings) applyFlags() {
	f, given := s.flags, &s.flags.given
	override(f, "junit", &s.JUnit, given.JUnit)
	override(f, "junit-strict", &s.JUnitStrict, given.JUnitStrict)
	override(f, "tap", &s.TAP, given.TAP)
	override(f, "json", &s.JSON, given.JSON)
	override(f, "html", &s.HTML, given.HTML)
	override(f, "trace", &s.Trace, given.Trace)
	override(f, "artifacts", &s.Artifacts, given.Artifacts)
	override(f, "env-file", &s.EnvFile, given.EnvFile)
	override(f, "project", &s.Project, given.Project)
	override(f, "tag", &s.Tag, given.Tag)
	override(f, "skip-tag", &s.SkipTag, given.SkipTag)
	override(f, "grep", &s.Grep, given.Grep)
	override(f, "workers", &s.Workers, given.Workers)
	override(f, "last-failed", &s.LastFailed, given.LastFailed)
	override(f, "shard", &s.Shard, given.Shard)
	override(f, "timings", &s.Timings, given.Timings)
	override(f, "retries", &s.Retries, given.Retries)
	override(f, "fail-on-flaky", &s.FailOnFlaky, given.FailOnFlaky)
	override(f, "repeat", &s.Repeat, given.Repeat)
	override(f, "stress", &s.Stress, given.Stress)
	override(f, "fail-fast", &s.FailFast, given.FailFast)
	override(f, "watch", &s.Watch, given.Watch)
	override(f, "keep-going", &s.KeepGoing, given.KeepGoing)
	override(f, "timeout", &s.Timeout, given.Timeout)
	override(f, "isolation", &s.Isolation, given.Isolation)
	override(f, "seed", &s.Seed, given.Seed)
	override(f, "fix", &s.Fix, given.Fix)
	override(f, "update-snapshots", &s.UpdateSnapshots, given.UpdateSnapshots)
	override(f, "browser", &s.Browser, given.Browser)
	override(f, "browser-arg", &s.BrowserArg, given.BrowserArg)
	override(f, "headed", &s.Headed, given.Headed)
	override(f, "slow-mo", &s.SlowMo, given.SlowMo)
	override(f, "proxy", &s.Proxy, given.Proxy)
	override(f, "ignore-https-errors", &s.IgnoreHTTPSErrors, given.IgnoreHTTPSErrors)
	if s.targetByFlag() {
		s.BaseURL, s.Serve = given.BaseURL, given.Serve
	}
}

func override[T any](f *flags, name string, setting *T, given T) {
	if f.set.Changed(name) {
		*setting = given
	}
}

// targetByFlag reports whether the base URL comes from a flag, and so beats those of flows.
func (s *settings) targetByFlag() bool {
	return s.flags.given.BaseURL != "" || s.flags.given.Serve != ""
}

func (s *settings) readEnv() error {
	if s.EnvFile == "" {
		return nil
	}
	env, problems := envfile.Read(nearby(s.EnvFile))
	if problems.HasErrors() {
		return problems
	}
	s.env, s.warnings = env, append(s.warnings, problems...)
	return nil
}

func (s *settings) readVars() error {
	s.flagVars = map[string]any{}
	for i, assignment := range s.flags.vars {
		name, value, ok := strings.Cut(assignment, "=")
		if name = strings.TrimSpace(name); !ok || name == "" {
			// The text is not quoted: it may be a secret that has lost its name.
			return fmt.Errorf("--var number %d is not of the form NAME=VALUE", i+1)
		}
		s.flagVars[name] = value
	}
	return nil
}

func (s *settings) readGrep() (err error) {
	if s.grep, err = regexp.Compile(s.Grep); err != nil {
		return fmt.Errorf("--grep: %w", err)
	}
	return nil
}

func (s *settings) checkTarget() error {
	if s.flags.set.Changed("base-url") && s.flags.given.BaseURL == "" {
		return errors.New("--base-url is empty; is a shell variable unset?")
	}
	if s.BaseURL != "" && s.Serve != "" {
		return errors.New("a base URL and a folder to serve are both given; keep one")
	}
	if s.Serve != "" {
		if info, err := os.Stat(s.Serve); err != nil || !info.IsDir() {
			return fmt.Errorf("cannot serve %s: there is no such folder", nearby(s.Serve))
		}
	}
	if given := s.flags.given.BaseURL; given != "" {
		base, err := url.Parse(given)
		if err != nil || (base.Scheme != "file" && (base.Host == "" || (base.Scheme != "http" && base.Scheme != "https"))) {
			return fmt.Errorf("--base-url %q is not a whole URL, such as http://localhost:3000", hideUserInfo(given))
		}
	}
	return nil
}

func (s *settings) checkExecution() error {
	var errs []error
	if s.flags.set.Changed("workers") && s.Workers < 1 {
		errs = append(errs, fmt.Errorf("--workers must be at least 1, not %d", s.Workers))
	}
	if s.Retries < 0 || s.Retries > maxRetries {
		errs = append(errs, fmt.Errorf("--retries must be from 0 to %d, not %d", maxRetries, s.Retries))
	}
	if s.flags.set.Changed("repeat") && (s.flags.given.Repeat < 1 || s.Repeat > maxRepeats) {
		errs = append(errs, fmt.Errorf("--repeat must be from 1 to %d, not %d", maxRepeats, s.flags.given.Repeat))
	}
	if s.Trace != "" && !slices.Contains(traceModes, s.Trace) {
		errs = append(errs, fmt.Errorf("--trace must be off, on-failure or on, not %q", s.Trace))
	}
	if s.Watch && s.flags.given.Fix {
		errs = append(errs, errors.New("--fix cannot be used with --watch: it would rewrite the files that you are editing"))
	}
	if s.Isolation != "" && s.Isolation != "reset" && s.Isolation != "context" {
		errs = append(errs, fmt.Errorf("--isolation must be reset or context, not %q", s.Isolation))
	}
	return errors.Join(errs...)
}

// seed returns the seed as the runner takes it, where zero asks for a random one.
func (s *settings) seed() int64 {
	if n, err := strconv.ParseInt(s.Seed, 10, 64); s.Seed == "" || (err == nil && n != 0) {
		return n
	}
	return int64(crc32.ChecksumIEEE([]byte(s.Seed))) + 1
}

// nearby makes a path inside the working directory relative, which is how CI systems want attachments.
func nearby(path string) string {
	dir, err := os.Getwd()
	if err != nil {
		return path
	}
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
