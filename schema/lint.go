package schema

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	passwordName = lazyRegexp(`(?i)passw|passphrase|(\b|_)pwd(\b|_)`)
	// wrongPassword is what a test of a refused sign-in types, or is called.
	wrongPassword = lazyRegexp(`(?i)(\b|_)(wrong|invalid|incorrect|bad|short|weak)(\b|_|pass)`)
	varInCode     = lazyRegexp(`\bvars\b(?:\??\.(\w+))?`)
)

// Lint returns warnings about what is valid but brittle or without effect, in the flow and those that
// it calls. A test should assert something; a setup or teardown flow, for which isTest is false, need not.
func (f *Flow) Lint(isTest bool) Diagnostics {
	l := &linter{seen: map[*Flow]bool{}, mentions: map[*Flow]*varsRead{}}
	for _, flow := range f.withLogins() {
		l.flow(flow, flow)
	}
	if isTest && !f.Library && !f.Skip && !asserts(f, map[*Flow]bool{}) {
		l.warn(f.Position("steps"), "this flow asserts nothing, so it passes whatever the page shows", "add an expect; for a flow that only others call, set library: true")
	}
	if len(l.warnings) == 0 {
		return nil
	}
	secrets := []string{}
	for flow := range l.seen {
		secrets = append(secrets, writtenSecrets(flow.node)...)
	}
	for i := range l.warnings {
		warning := &l.warnings[i]
		if passwordName().MatchString(warning.Source) || slices.Contains(l.passwordLines, warning.Source) {
			warning.Source = ""
		}
		secret.Conceal(warning, secrets)
	}
	return l.warnings.Sorted()
}

type linter struct {
	warnings      Diagnostics
	seen          map[*Flow]bool
	mentions      map[*Flow]*varsRead
	passwordLines []string
}

func (l *linter) warn(place Position, message, fix string) {
	if len(l.warnings) < yamldoc.MaxProblems {
		l.warnings = append(l.warnings, Diagnostic{Position: place, Warning: true, Message: message, Fix: fix})
	}
}

// flow checks f, which root is or calls.
func (l *linter) flow(f, root *Flow) {
	if l.seen[f] {
		return
	}
	l.seen[f] = true
	l.vars(f)
	l.password(f.node.Get("emulate").Get("http_auth").Get("password"))
	for _, locator := range f.node.Get("dismiss").Elements() {
		l.locator(locator, true)
	}
	for _, step := range f.AllSteps() {
		l.selectors(step)
		l.doubts(step, root)
		l.password(step.node.Get("http_auth").Get("password"))
		l.password(step.node.Get("basic").Get("password"))
		switch {
		case step.Do == "wait":
			l.warn(step.Position("do"), "a fixed wait is too short on a slow machine and wasted on a fast one",
				"expect what the page shows when it is ready; to check that it stays so, add hold_ms")
		case step.Do == "route" && step.Has("delay_ms") && step.hasNoAnswer():
			l.warn(step.Position("delay_ms"), "this route answers with an empty 200, after its delay",
				"to slow the real server down, add passthrough: true; if an empty answer is meant, add status: 200")
		case step.Do == "route" && step.Has("gate") && step.hasNoAnswer():
			l.warn(step.Position("gate"), "this route answers with an empty 200, once it is released",
				"to keep the real server's reply back, add passthrough: true; if an empty answer is meant, add status: 200")
		case step.Do == "type" && step.namesPasswordField() && !wrongPassword().MatchString(f.Name):
			l.password(step.node.Get("text"))
		case step.Subflow != nil:
			l.call(step, root)
			l.shadowedVars(f, step)
			l.flow(step.Subflow, root)
		}
	}
}

// doubts leaves a library flow's users to whoever calls it.
func (l *linter) doubts(step *Step, root *Flow) {
	if root.Library {
		root = nil
	}
	for _, found := range step.Doubts(root, nil) {
		l.warn(found.Position, found.Message, found.Fix)
	}
}

func (s *Step) hasNoAnswer() bool {
	return !slices.ContainsFunc(strings.Fields("status headers body json file abort har remove passthrough chunks"), s.Has)
}

func (s *Step) namesPasswordField() bool {
	for _, holder := range []*yamldoc.Node{s.node, s.node.Get("target")} {
		for name, value := range holder.All() {
			if (name == "target" || s.isLocatorKey(name)) && passwordName().MatchString(value.Text) {
				return true
			}
		}
	}
	return false
}

func (l *linter) password(value *yamldoc.Node) {
	if text := value.Scalar(); text != "" && !strings.Contains(text, "${") && !wrongPassword().MatchString(text) {
		l.passwordLines = append(l.passwordLines, value.Position().Source)
		l.warn(value.Position(), "a password is written in the flow", `use "${env.APP_PASSWORD}"; keep a throwaway one in a var that secrets names`)
	}
}

func (l *linter) vars(f *Flow) {
	vars := f.node.Get("vars")
	for name, value := range vars.All() {
		key, _ := vars.Entry(name)
		switch {
		case key.File.Name != f.File: // It is a default, which other flows may use.
		case !l.mentionsOf(f).has(name):
			l.warn(key.Position(), fmt.Sprintf("the var %s is never used", name), fmt.Sprintf("remove it, or use it as ${vars.%s}", name))
		case strings.HasSuffix(strings.ToLower(name), "password") && !slices.Contains(f.Secrets, name):
			l.password(value)
		}
	}
}

// call checks what a flow step gives its subflow, and the subflow's keys that only a test heeds.
func (l *linter) call(step *Step, root *Flow) {
	called := step.Subflow
	for name := range step.node.Get("vars").All() {
		if !l.mentionsOf(called).has(name) {
			l.warn(step.Position("vars", name), fmt.Sprintf("the subflow %q never uses the var %s", called.Name, name), "remove it, or check its spelling")
		}
	}
	ignored := func(key, fix string) {
		l.warn(step.Position("do"), fmt.Sprintf("the subflow %q has %s, which has no effect when it is called", called.Name, key), fix)
	}
	for _, key := range []string{"data", "data_file"} {
		if called.node.Get(key) != nil && root.node.Get(key) == nil {
			ignored(key, "move it to the flow that is run, or pass vars")
		}
	}
	if len(called.Browsers) > 0 && len(root.Browsers) == 0 && !root.Library && !step.Has("if") {
		ignored("browsers", `move it to the flow that is run, or give this step if: { that: "run.browser == 'chromium'" }`)
	}
	if root.Library {
		return // Whoever calls it may well sign in.
	}
	stem := func(auth *yamldoc.Node) string {
		return strings.TrimSuffix(path.Base(auth.Scalar()), path.Ext(auth.Scalar()))
	}
	if auth := called.node.Get("auth"); auth != nil && !step.Has("as") && stem(auth) != stem(root.node.Get("auth")) && (root.Auth == nil || root.Auth.Name != auth.Text) {
		ignored("auth", "give the flow that is run the same auth")
	}
	for user := range called.node.Get("users").All() {
		if _, declared := root.Users[user]; !declared {
			ignored("users", "declare them in the flow that is run")
		}
	}
}

// asserts counts whatever is there to fail a flow: an API call's status, a script that throws and its own fail_on too.
func asserts(f *Flow, seen map[*Flow]bool) bool {
	if f == nil || seen[f] {
		return false
	}
	seen[f] = true
	isFault := func(kind *yamldoc.Node) bool { return kind.Text != "doubt" }
	if failOn := f.node.Get("fail_on"); slices.ContainsFunc(failOn.Elements(), isFault) && failOn.File.Name == f.File {
		return true
	}
	var checks func(step *Step) bool
	checks = func(step *Step) bool {
		return step.Has("expect") || step.Do == "http" || strings.Contains(step.node.Get("code").Scalar(), "throw") || asserts(step.Subflow, seen) ||
			step.Do == "block" && slices.ContainsFunc(slices.Concat(step.Steps, step.Else), checks)
	}
	return slices.ContainsFunc(f.Steps, checks)
}

// varsRead holds the vars that a flow and its subflows may read.
type varsRead struct {
	names nameSet
	// all is set when a script takes vars as a whole.
	all bool
}

func (m *varsRead) has(name string) bool { return m.all || m.names[name] }

func (l *linter) mentionsOf(f *Flow) *varsRead {
	if known := l.mentions[f]; known != nil {
		return known
	}
	m := &varsRead{names: nameSet{}}
	l.mentions[f] = m
	m.readNode(f.node, "")
	for _, row := range f.Rows {
		for _, cell := range row {
			text, _ := cell.(string)
			m.readText(text)
		}
	}
	for _, step := range f.AllSteps() {
		if step.Subflow != nil {
			inner := l.mentionsOf(step.Subflow)
			m.all = m.all || inner.all
			for name := range inner.names {
				m.names[name] = true
			}
		}
	}
	return m
}

func (m *varsRead) readText(text string) {
	for _, reference := range interpolate.Find(text) {
		for _, root := range reference.Roots() {
			m.names[root] = m.names[root] || reference.Scope == "vars"
		}
	}
}

func (m *varsRead) readNode(node *yamldoc.Node, key string) {
	m.readText(node.Text)
	switch key {
	case "ref":
		m.names[node.Text] = true
	case "that", "expr":
		for _, read := range readsOf(node) {
			if read.Name == "vars" && len(read.Path) > 0 {
				m.names[read.Path[0]] = true
			} else if read.Name == "vars" {
				m.all = true
			}
		}
	case "code", "js":
		for _, match := range varInCode().FindAllStringSubmatch(node.Text, -1) {
			m.names[match[1]], m.all = true, m.all || match[1] == ""
		}
	}
	for i, item := range node.Items {
		if node.Kind == yamldoc.Map {
			key = node.Keys[i].Text
		}
		m.readNode(item, key)
	}
}
