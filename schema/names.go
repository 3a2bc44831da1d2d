package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// use is a ${...} in a file.
type use struct {
	node      *yamldoc.Node
	reference interpolate.Reference
	// defaultOf names the var in whose default value it stands, which an override makes moot.
	defaultOf string
	// written is the name as an expression has it, without ${ }.
	written string
}

type nameSet map[string]bool

func (s nameSet) addKeys(node *yamldoc.Node) nameSet {
	for name := range node.All() {
		s[name] = true
	}
	return s
}

func (s nameSet) satisfies(u use) bool {
	return s[u.defaultOf] || u.reference.Scope == "vars" && slices.ContainsFunc(u.reference.Roots(), func(root string) bool { return s[root] })
}

// usage is what a flow takes from outside and gives back.
type usage struct {
	needs   []use
	noted   map[use]bool
	defined nameSet
	saves   nameSet
}

// usages holds each flow's usage, so that one called many times is walked once.
type usages map[*Flow]*usage

func (all usages) of(f *Flow) *usage {
	if known := all[f]; known != nil {
		return known
	}
	u := &usage{noted: map[use]bool{}, defined: nameSet{}, saves: nameSet{}}
	all[f] = u
	u.defined.addKeys(f.node.Get("fixtures"))
	for name, node := range f.node.Get("vars").All() {
		if !u.defined[name] {
			u.read(node, name)
		}
		u.defined[name] = true
	}
	for _, node := range f.node.Get("fixtures").All() {
		u.read(node, "")
		if env := node.Get("env"); env != nil && !strings.Contains(env.Text, "${") {
			u.need(use{node: env, reference: interpolate.Reference{Scope: "env", Path: env.Text}})
		}
	}
	u.read(f.node.Get("data"), "")
	u.read(f.node.Get("row_name"), "")
	for _, key := range settingKeys {
		u.read(f.node.Get(key), "")
	}
	for _, step := range slices.Concat(f.Steps, f.Teardown) {
		all.follow(u, step)
	}
	return u
}

// follow notes a step's names in the order in which a run meets them.
func (all usages) follow(u *usage, step *Step) {
	for key, node := range step.node.All() {
		if !slices.Contains([]string{"expect", "id", "desc", "steps", "else"}, key) && !strings.HasPrefix(key, "x-") {
			u.read(node, "")
		}
	}
	u.readExpressions(step, "expr", "if", "while")
	all.followInside(u, step)
	if step.Subflow != nil {
		called, given := all.of(step.Subflow), nameSet{}.addKeys(step.node.Get("vars"))
		for _, need := range called.needs {
			if !given.satisfies(need) {
				need.defaultOf = ""
				u.need(need)
			}
		}
		maps.Copy(u.saves, called.saves)
		maps.Copy(u.defined, called.saves)
	}
	u.save(step.node)
	u.read(step.node.Get("expect"), "")
	for _, check := range slices.Concat(step.node.Get("if").Elements(), step.node.Get("expect").Elements()) {
		u.save(check.Get("request"))
	}
	u.readExpressions(step, "expect")
}

// followInside gives the steps of a loop its item and index, which no later step has.
func (all usages) followInside(u *usage, step *Step) {
	var added []string
	for _, name := range []string{step.Item(), "index"} {
		if step.Has("for_each") && !u.defined[name] {
			u.defined[name], added = true, append(added, name)
		}
	}
	for _, inner := range step.Steps {
		all.follow(u, inner)
	}
	for _, name := range added {
		if !u.saves[name] {
			delete(u.defined, name)
		}
	}
	for _, inner := range step.Else {
		all.follow(u, inner)
	}
}

func (u *usage) readExpressions(step *Step, keys ...string) {
	for _, found := range step.expressions(keys...) {
		for _, read := range readsOf(found.node) {
			if (read.Name == "vars" || read.Name == "run") && len(read.Path) > 0 && !read.Optional {
				u.need(use{node: found.node, reference: interpolate.Reference{Scope: read.Name, Path: read.Path[0]}, written: read.Name + "." + read.Path[0]})
			}
		}
	}
}

func (u *usage) save(owner *yamldoc.Node) {
	if name := owner.Get("save_as"); name != nil {
		u.saves[name.Text], u.defined[name.Text] = true, true
	}
}

func (u *usage) read(node *yamldoc.Node, defaultOf string) {
	if node == nil {
		return
	}
	for _, reference := range interpolate.Find(node.Text) {
		u.need(use{node: node, reference: reference, defaultOf: defaultOf})
	}
	for _, item := range node.Items {
		u.read(item, defaultOf)
	}
}

func (u *usage) need(needed use) {
	if !u.noted[needed] && !u.defined.satisfies(use{reference: needed.reference}) {
		u.noted[needed] = true
		u.needs = append(u.needs, needed)
	}
}

// withLogins returns the flow and every login flow that it needs, directly or not.
func (f *Flow) withLogins() []*Flow { return reach(f, (*Flow).Logins) }

// columns returns the names that every row has, and those that only some have.
func (f *Flow) columns() (everywhere, somewhere nameSet) {
	counts := map[string]int{}
	for _, row := range f.Rows {
		for name := range row {
			counts[name]++
		}
	}
	everywhere, somewhere = nameSet{}, nameSet{}
	for name, count := range counts {
		everywhere[name], somewhere[name] = count == len(f.Rows), true
	}
	return everywhere, somewhere
}

// Undefined returns an error for each ${...} of the flow, its subflows and its login flows that
// nothing defines by then. known answers for what comes from outside, as "vars.x" or "env.X".
//
// Deprecated: It is only for flowctl itself, and may change.
func (f *Flow) Undefined(known func(name string) bool) Diagnostics {
	var problems Diagnostics
	all := usages{}
	for _, flow := range f.withLogins() {
		u := all.of(flow)
		everyRow, someRows := flow.columns()
		for _, need := range u.needs {
			if !everyRow.satisfies(need) && !need.isKnown(known) {
				problems = append(problems, u.undefined(need, someRows))
			}
			if len(problems) >= yamldoc.MaxProblems {
				break
			}
		}
	}
	var secrets []string
	for flow := range all {
		secrets = append(secrets, writtenSecrets(flow.node)...)
	}
	for i := range problems {
		secret.Conceal(&problems[i], secrets)
	}
	return problems.Sorted()
}

func (u use) isKnown(known func(string) bool) bool {
	r := u.reference
	if r.Scope == "run" {
		return r.Path == "worker" || r.Path == "id" || r.Path == "project" || r.Path == "browser"
	}
	return known != nil && (u.defaultOf != "" && known("vars."+u.defaultOf) ||
		slices.ContainsFunc(r.Roots(), func(root string) bool { return known(r.Scope + "." + root) }))
}

func (u *usage) undefined(need use, columns nameSet) Diagnostic {
	cause := &interpolate.Error{Reference: need.reference}
	problem := Diagnostic{Position: need.node.PositionOf(need.reference.String()), Message: cause.Error(), Fix: cause.Fix()}
	if need.written != "" {
		problem.Position, problem.Message = need.node.PositionOf(need.written), need.written+" is not defined"
	}
	name, _, _ := strings.Cut(need.reference.Path, ".")
	switch {
	case need.reference.Scope != "vars":
	case columns[name]:
		problem.Message += " in every row"
		problem.Fix = "add it to the rows that lack it, or give it a default in vars"
	case u.defined[name]:
		problem.Message += " yet"
		problem.Fix = "move this after the place that defines it"
	default:
		problem.Fix = diag.Suggest(name, slices.AppendSeq(slices.Collect(maps.Keys(u.defined)), maps.Keys(columns)), problem.Fix)
	}
	return problem
}

// Saves returns the names that the flow and its subflows store with save_as.
//
// Deprecated: It is only for flowctl itself, and may change.
func (f *Flow) Saves() []string { return slices.Sorted(maps.Keys(usages{}.of(f).saves)) }

// EnvNames returns the environment variables that the flow, its subflows and its login flows use.
//
// Deprecated: It is only for flowctl itself, and may change.
func (f *Flow) EnvNames() []string {
	names, all := nameSet{}, usages{}
	for _, flow := range f.withLogins() {
		for _, need := range all.of(flow).needs {
			if need.reference.Scope == "env" {
				names[need.reference.Path] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// varNames returns the vars that a flow and its subflows mention, by which a data file's columns are known.
func (f *Flow) varNames() []string {
	u, all := &usage{noted: map[use]bool{}}, usages{}
	u.read(f.node, "")
	names := nameSet{}.addKeys(f.node.Get("vars"))
	for _, need := range slices.Concat(u.needs, all.of(f).needs) {
		if need.reference.Scope == "vars" {
			name, _, _ := strings.Cut(need.reference.Path, ".")
			names[name] = true
		}
	}
	for name := range all.of(f).saves {
		delete(names, name)
	}
	return slices.Sorted(maps.Keys(names))
}
