package importer

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/author/flowtext"
)

// project converts a file of Selenium IDE.
type project struct {
	baseURL string
	tests   []*test
	byName  map[string]*test
	// called holds the names of the tests that another one runs, and passwordVars the variables typed as passwords.
	called, passwordVars map[string]bool
	// stored holds every variable that a command sets.
	stored map[string]bool
	// conditions counts the vars that hold a branch's condition. Subflows share vars, so it spans the file.
	conditions int
}

// test converts one test of a project.
type test struct {
	*draft
	*project
	source  *node
	inSuite bool
	// command, target and value are those of the command being converted.
	command, target, value string

	// mentioned holds the variables used so far, and calls the run commands.
	mentioned map[string]bool
	calls     []call
	blocks    []block
	frames    []any
	windows   windows
	dialogs   dialogs
}

type call struct {
	at     *node
	callee *test
}

func (c *conversion) seleniumProject(root *node) {
	p := &project{baseURL: root.text("url"), byName: map[string]*test{}, called: map[string]bool{}, passwordVars: map[string]bool{}, stored: map[string]bool{}}
	if len(root.list("tests")) == 0 {
		root.get("tests").reject("the project has no tests", "")
	}
	if address, err := url.Parse(p.baseURL); err == nil && address.User != nil {
		root.get("url").reject("the project's URL holds credentials", "remove them, and give the flows emulate's http_auth")
	}
	for _, source := range root.list("tests") {
		source.require("a test", "commands")
		t := &test{draft: c.newDraft(source, source.text("name")), project: p, source: source, mentioned: map[string]bool{}, windows: newWindows()}
		p.tests = append(p.tests, t)
		if p.byName[source.text("name")] == nil {
			p.byName[source.text("name")] = t
		}
		p.scanCommands(source)
	}
	p.applySuites(root.list("suites"))
	for _, t := range p.tests {
		t.convert()
	}
	p.checkCalls()
}

// scanCommands notes what a test's commands mean for other tests.
func (p *project) scanCommands(source *node) {
	for _, command := range source.list("commands") {
		switch name := command.text("command"); {
		case strings.HasPrefix(name, "store"), strings.HasPrefix(name, "execute"), name == "forEach":
			p.stored[cmp.Or(command.text("value"), command.text("target"))] = true
		case name == "run":
			p.called[command.text("target")] = true
		case name == "type", name == "sendKeys":
			for _, m := range variable.FindAllStringSubmatch(command.text("value"), -1) {
				p.passwordVars[m[1]] = p.passwordVars[m[1]] || isPasswordField(command)
			}
		}
	}
}

func (p *project) applySuites(suites []*node) {
	byID := map[string]*test{}
	for _, t := range p.tests {
		byID[t.source.text("id")] = t
	}
	for _, suite := range suites {
		tag := strings.Join(strings.Fields(strings.ReplaceAll(oneLine(suite.text("name")), ",", " ")), "-")
		for i, id := range suite.list("tests") {
			t := byID[id.asText("a test's id")]
			if t == nil {
				continue
			}
			t.inSuite = true
			if tags, _ := t.head["tags"].([]string); tag != "" && !slices.Contains(tags, tag) {
				t.head["tags"] = append(tags, tag)
			}
			if i > 0 && suite.flag("persistSession") && !suite.flag("parallel") {
				t.at = id
				t.refuse("the suite %q keeps the session of the test before, and every flow starts afresh", suite.text("name"))
			}
		}
	}
}

func (t *test) convert() {
	t.head["strict"] = false
	// A test that another runs carries on in that one's page.
	if t.hasPage = t.called[t.source.text("name")]; t.hasPage && !t.inSuite {
		t.head["library"] = true
	}
	if strings.TrimSpace(t.baseURL) != "" {
		t.head["base_url"] = t.baseURL
	}
	for _, command := range t.source.list("commands") {
		command.require("a command", "command")
		t.at, t.command, t.target, t.value = command, command.text("command"), command.text("target"), command.text("value")
		if comment := command.text("comment"); comment != "" {
			t.comment(comment)
		}
		switch {
		case t.command == "":
		case strings.HasPrefix(t.command, "//"):
			t.comment("Disabled in Selenium IDE: " + t.command[2:] + " " + t.target)
		case t.control() || t.action() || t.storing() || t.dialog() || t.window() || t.assertion():
		default:
			t.refuse("the command %q has no counterpart", t.command)
		}
	}
	for _, open := range t.blocks {
		t.at = open.at
		t.refuse("%s has no end", open.at.text("command"))
	}
	t.at = t.source
	t.requireSteps()
}

// emit adds a step that runs only in the branch that the command stands in.
func (t *test) emit(step keys) {
	if condition := t.branch(); condition != "" {
		step["if"] = keys{"js": condition}
	}
	t.add(step)
}

// run calls another test.
func (t *test) run() {
	callee := t.byName[t.target]
	switch {
	case callee == nil:
		t.refuse("run names no test of the project: %q", t.target)
	case callee.reaches(t, map[*test]bool{}):
		t.refuse("running %q leads back to this test", t.target)
	case t.isElsewhere():
		t.refuse("a subflow cannot start inside a frame or among several windows")
	default:
		t.calls = append(t.calls, call{t.at, callee})
		if commands := callee.source.list("commands"); len(commands) > 0 && commands[0].text("command") == "open" {
			t.hasPage = true
		}
		t.act(keys{"do": "flow", "name": callee.name})
	}
}

func (t *test) isElsewhere() bool { return len(t.frames) > 0 || len(t.windows.open) > 1 }

func (t *test) reaches(other *test, seen map[*test]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	return t == other || slices.ContainsFunc(t.calls, func(c call) bool { return c.callee.reaches(other, seen) })
}

// checkCalls skips the callers of skipped tests. A run passes over a skipped subflow, and the caller
// would pass without it.
func (p *project) checkCalls() {
	done := map[*test]bool{}
	var check func(t *test)
	check = func(t *test) {
		if done[t] {
			return
		}
		done[t] = true
		for _, c := range t.calls {
			check(c.callee)
			t.dialogs.asserted = t.dialogs.asserted || c.callee.dialogs.asserted
			if t.at = c.at; c.callee.skipped() {
				t.refuse("it runs %q, which was not fully converted", c.callee.name)
			} else if c.callee.isElsewhere() {
				t.refuse("it runs %q, which ends inside a frame or among several windows", c.callee.name)
			}
		}
		if t.dialogs.asserted {
			t.steps = slices.Insert(t.steps, 0, flowtext.Step{
				Comment: "The dialog expectation accepts part of a message. This keeps the whole, to compare.",
				Keys:    keys{"do": "init_script", "code": fmt.Sprintf(keepDialogs, lastDialog)},
			})
		}
	}
	for _, t := range p.tests {
		check(t)
	}
}
