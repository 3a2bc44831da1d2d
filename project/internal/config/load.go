package config

import (
	"cmp"
	_ "embed"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/fileio/envfile"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/internal/yamldoc"
	"github.com/flowctl/flowctl/internal/yamldoc/shape"
	"github.com/flowctl/flowctl/project/internal/webserver"
	"github.com/flowctl/flowctl/schema"
)

//go:embed config.schema.json
var configSchema []byte

// JSON returns the config's JSON Schema. It refers to the flow schema as flow.schema.json.
func JSON() []byte { return configSchema }

// Find returns the nearest flowctl.yaml or flowctl.yml in dir or above it, or "" if there is none.
func Find(dir string) string {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return ""
	}
	for {
		for _, name := range []string{"flowctl.yaml", "flowctl.yml"} {
			path := filepath.Join(dir, name)
			if info, err := os.Stat(path); err == nil && !info.IsDir() {
				return path
			}
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// Load reads a config file. The Config is nil if the problems include an error.
//
// ${env.X} expands from envFile (the --env-file flag), or if that is empty from the config's own
// env_file, and then from the process. Within defaults it expands later, with each flow.
func Load(path, envFile string) (*Config, diag.List) {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	c := &Config{File: fileio.Shown(path), Dir: filepath.Dir(path)}
	data, err := fileio.ReadSource(path)
	if err != nil {
		return nil, diag.List{{Position: diag.Position{File: c.File}, Message: "cannot read the config: " + err.Error()}}
	}
	documents, problems := yamldoc.Parse(c.File, c.Dir, data)
	if len(documents) > 1 {
		problems = append(problems, documents[1].Problem("the config has a second document", "remove the --- and join the two"))
	}
	var secrets []string
	if len(documents) > 0 {
		problems = append(problems, c.read(documents[0], envFile)...)
		secrets = slices.Concat(c.Secrets, writtenSecrets(documents[0]))
	}
	for i := range problems {
		secret.Conceal(&problems[i], secrets)
	}
	if problems.HasErrors() {
		c = nil
	}
	return c, problems.Sorted()
}

func (c *Config) read(root *yamldoc.Node, envFile string) diag.List {
	shapes := shape.NewSet(map[string][]byte{"config": configSchema, "flow.schema.json": schema.JSON()})
	configShape := shapes.Shape("config#")
	checker := shape.Decoder{}
	checker.Decode(root, configShape, "the config")
	problems := append(checkProjects(root.Get("projects")), checker.Problems...)
	if problems.HasErrors() {
		return problems
	}
	if own := root.Get("env_file"); envFile == "" && own != nil {
		envFile = c.path(own.Text)
		if _, err := os.Stat(envFile); err != nil {
			return append(problems, own.Problem(fmt.Sprintf("cannot read %s: %v", own.Text, fileio.Cause(err)), "create it, remove this key, or pass --env-file"))
		}
	}
	var env envfile.Env
	if envFile != "" {
		var envProblems diag.List
		if env, envProblems = envfile.Read(envFile); envProblems.HasErrors() {
			return append(problems, envProblems...)
		}
	}
	d := shape.Decoder{Lookup: func(name string) (any, bool) {
		if variable, ok := strings.CutPrefix(name, "env."); ok {
			value, ok := env.Lookup(variable)
			if ok && secret.IsSecretName(variable) {
				c.Secrets = append(c.Secrets, value)
			}
			return value, ok
		}
		return nil, false
	}}
	expand := func(node *yamldoc.Node, s *shape.Shape) values {
		keys, _ := d.DecodeKeys(node, s, "the config", func(key string) bool { return key != "defaults" && key != "projects" }).(map[string]any)
		return keys
	}
	c.fill(expand(root, configShape), root)
	files := slices.Concat(root.Get("setup").Elements(), root.Get("teardown").Elements())
	for name, node := range projects(root.Get("projects")) {
		keys := expand(node, shapes.Shape("config#/$defs/project"))
		c.Projects = append(c.Projects, Project{
			Name: name.Text, BaseURL: keys.text("base_url"), Vars: keys.object("vars"),
			Defaults: yamldoc.Wrap(node.Get("defaults")), Tag: keys.texts("tag"), SkipTag: keys.texts("skip_tag"),
			Browser: c.browser(keys), WebServers: c.webServers(keys), Setup: c.paths(keys, "setup"), Teardown: c.paths(keys, "teardown"),
		})
		files = slices.Concat(files, node.Get("setup").Elements(), node.Get("teardown").Elements())
	}
	for _, file := range files {
		if _, err := os.Stat(c.path(file.Text)); err != nil && !fileio.IsGlob(file.Text) {
			problems = append(problems, file.Problem(fmt.Sprintf("cannot read %s: %v", file.Text, fileio.Cause(err)), "give the path of a flow file, relative to the config"))
		}
	}
	for i, problem := range d.Problems {
		if strings.HasPrefix(problem.Message, "${vars.") || strings.HasPrefix(problem.Message, "${run.") {
			d.Problems[i].Fix = "outside defaults, the config can only use ${env.NAME}"
		}
	}
	return append(problems, d.Problems...)
}

func (c *Config) fill(keys values, root *yamldoc.Node) {
	report := func(key string) string {
		if keys.text(key) == "-" {
			return "-"
		}
		return c.path(keys.text(key))
	}
	c.JUnit, c.TAP, c.JSON, c.JUnitStrict = report("junit"), report("tap"), report("json"), keys.flag("junit_strict")
	c.HTML, c.Trace = report("html"), keys.text("trace")
	c.LastFailed, c.Shard, c.Timings = keys.flag("last_failed"), keys.text("shard"), c.path(keys.text("timings"))
	c.Retries, c.FailOnFlaky, c.FailFast = keys.number("retries"), keys.flag("fail_on_flaky"), keys.flag("fail_fast")
	c.Repeat, c.Stress, c.Watch = keys.number("repeat"), keys.flag("stress"), keys.flag("watch")
	c.Artifacts, c.Serve, c.EnvFile = c.path(keys.text("artifacts")), c.path(keys.text("serve")), c.path(keys.text("env_file"))
	c.BaseURL, c.Vars = keys.text("base_url"), keys.object("vars")
	c.Project, c.Tag, c.SkipTag, c.Grep = keys.texts("project"), keys.texts("tag"), keys.texts("skip_tag"), keys.text("grep")
	c.Workers, c.KeepGoing, c.Timeout = keys.number("workers"), keys.flag("keep_going"), keys.duration("timeout")
	if keys.text("workers") == "auto" {
		c.Workers = AutoWorkers
	}
	c.Isolation, c.Seed, c.UpdateSnapshots = keys.text("isolation"), keys.text("seed"), keys.flag("update_snapshots")
	c.Fix, c.Browser, c.Axe = keys.flag("fix"), c.browser(keys), c.path(keys.text("axe"))
	c.BrowserArg, c.Headed, c.SlowMo = keys.texts("browser_arg"), keys.flag("headed"), keys.duration("slow_mo")
	c.Proxy, c.IgnoreHTTPSErrors = keys.text("proxy"), keys.flag("ignore_https_errors")
	c.Defaults, c.TestIDAttribute = yamldoc.Wrap(root.Get("defaults")), keys.text("testid_attribute")
	c.Setup, c.Teardown, c.WebServers = c.paths(keys, "setup"), c.paths(keys, "teardown"), c.webServers(keys)
}

// browser leaves a command's name as it is.
func (c *Config) browser(keys values) string {
	written := keys.text("browser")
	if strings.ContainsAny(written, `/\`) {
		return c.path(written)
	}
	return written
}

func (c *Config) paths(keys values, key string) (paths []string) {
	for _, file := range keys.texts(key) {
		paths = append(paths, c.path(file))
	}
	return paths
}

func (c *Config) webServers(keys values) (servers []webserver.Spec) {
	for _, server := range jsonvalue.List[map[string]any](keys["web_server"]) {
		servers = append(servers, c.webServer(server))
	}
	return servers
}

func (c *Config) webServer(keys values) webserver.Spec {
	server := webserver.Spec{
		Command: keys.text("command"), URL: keys.text("url"), Cwd: c.path(cmp.Or(keys.text("cwd"), ".")), Env: map[string]string{},
		Timeout: time.Duration(keys.number("timeout_ms")) * time.Millisecond, ReuseExisting: keys.flag("reuse_existing"),
	}
	for name := range keys.object("env") {
		server.Env[name] = values(keys.object("env")).text(name)
	}
	return server
}

func (c *Config) path(written string) string {
	if written == "" || filepath.IsAbs(written) {
		return written
	}
	return filepath.Join(c.Dir, written)
}

// projects yields the name and the keys of each project in order, from a map or a list.
func projects(all *yamldoc.Node) iter.Seq2[*yamldoc.Node, *yamldoc.Node] {
	return func(yield func(name, keys *yamldoc.Node) bool) {
		for i := 0; all != nil && i < len(all.Items); i++ {
			name := all.Items[i].Get("name")
			if all.Kind == yamldoc.Map {
				name = all.Keys[i]
			}
			if name != nil && !yield(name, all.Items[i]) {
				return
			}
		}
	}
}

func checkProjects(all *yamldoc.Node) diag.List {
	var problems diag.List
	seen := map[string]bool{}
	for name, keys := range projects(all) {
		if seen[name.Text] {
			problems = append(problems, name.Problem(fmt.Sprintf("duplicate project %q", name.Text), "rename one of them"))
		}
		seen[name.Text] = true
		if own := keys.Get("name"); own != nil && own.Text != name.Text {
			problems = append(problems, own.Problem(fmt.Sprintf("this project is already named %q by its key", name.Text), "remove name"))
		}
	}
	return problems
}
