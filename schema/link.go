package schema

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/har"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/yamldoc"
	"github.com/flowctl/flowctl/internal/yamldoc/shape"
	"github.com/flowctl/flowctl/schema/internal/datafile"
	"github.com/flowctl/flowctl/schema/internal/fixture"
)

const maxSubflowDepth = 10

// instance is a document in one role.
type instance struct {
	*document
	role role
}

// linked is a flow with the flows and files that it names. Unless ok, it is incomplete.
type linked struct {
	flow *Flow
	ok   bool
}

func (l *loader) link(in instance) *linked {
	if result := l.flows[in]; result != nil {
		return result
	}
	l.admit(in.source)
	failures := l.failures
	l.calling = append(l.calling, in)
	f := newFlow(in.document, l.withNamedLocators(l.withDefaults(in.node, in.role)))
	steps := stepLinker{l, f, in.source, map[string]*Step{}}
	f.Steps, f.Teardown = steps.list(f.node.Get("steps"), "s", area{}), steps.list(f.node.Get("teardown"), "t", area{})
	if name := f.node.Get("row_name"); name != nil && f.node.Get("data") == nil && f.node.Get("data_file") == nil {
		l.report(name.Problem("row_name needs data or data_file beside it", "add rows, or remove it"))
	}
	if in.role != asSubflow {
		l.linkLogins(f, in.source)
	}
	l.calling = l.calling[:len(l.calling)-1]
	sound := !in.problems.HasErrors() && !in.source.problems.HasErrors()
	l.checkFixtures(f.node, in.problems)
	if in.role != asSubflow {
		l.readRows(f)
	}
	l.flows[in] = &linked{f, sound && l.failures == failures}
	return l.flows[in]
}

func newFlow(doc *document, node *yamldoc.Node) *Flow {
	words := func(key string) []string {
		var list []string
		for _, item := range node.Get(key).Elements() {
			list = append(list, item.Text)
		}
		return list
	}
	f := &Flow{
		Name: doc.name, File: doc.source.name, Dir: filepath.Dir(doc.source.path), Line: node.Line,
		Desc: node.Get("desc").Scalar(), Seed: node.Get("seed").Scalar(), Library: strings.EqualFold(node.Get("library").Scalar(), "true"),
		Tags: words("tags"), Browsers: words("browsers"), Secrets: words("secrets"), Locks: words("lock"), node: node,
	}
	if retries, err := strconv.Atoi(node.Get("retries").Scalar()); err == nil {
		f.Retries = &retries
	}
	if skip := node.Get("skip"); skip != nil && skip.Kind == yamldoc.Bool {
		f.Skip = strings.EqualFold(skip.Text, "true")
	} else if skip != nil {
		f.Skip, f.SkipReason = true, skip.Text
	}
	return f
}

// call returns the flow that a flow step names, or nil after reporting why not.
func (l *loader) call(step *yamldoc.Node, home *source) *Flow {
	name, file := step.Get("name"), step.Get("file")
	at := name
	if file != nil {
		at = file
	}
	if at.Scalar() == "" {
		return nil // The schema has reported it.
	}
	called := l.follow(at, instance{l.find(name, file, home), asSubflow})
	if called != nil && called.depth >= maxSubflowDepth {
		l.report(at.Problem("subflows are nested deeper than the limit of 10", "call some of them one after another instead"))
		return nil
	}
	return called
}

func (l *loader) linkLogins(f *Flow, home *source) {
	login := func(at *yamldoc.Node) *Flow {
		switch {
		case at.Scalar() == "":
			return nil
		case fileio.IsYAML(at.Text) || strings.ContainsAny(at.Text, `/\`) || strings.HasSuffix(at.Text, ".json"):
			return l.follow(at, instance{l.find(nil, at, home), asLogin})
		}
		return l.follow(at, instance{l.find(at, nil, home), asLogin})
	}
	f.Auth = login(f.node.Get("auth"))
	for name, user := range f.node.Get("users").All() {
		if f.Users == nil {
			f.Users = map[string]*Flow{}
		}
		f.Users[name] = login(user.Get("auth"))
	}
}

// follow links the flow that a node refers to, unless that would close a cycle.
func (l *loader) follow(at *yamldoc.Node, target instance) *Flow {
	if target.document == nil {
		l.failures++
		return nil
	}
	if start := slices.Index(l.calling, target); start >= 0 {
		var names []string
		for _, caller := range l.calling[start:] {
			names = append(names, caller.name)
		}
		l.report(at.Problem("these flows form a cycle: "+strings.Join(append(names, target.name), " -> "), "remove one of the calls"))
		return nil
	}
	result := l.link(target)
	if !result.ok {
		l.failures++
		return nil
	}
	return result.flow
}

// checkFixtures adds to the problems that the schema found in a flow.
func (l *loader) checkFixtures(flow *yamldoc.Node, found Diagnostics) {
	for _, problem := range fixture.Check(fixturesOf(flow)) {
		place := positionIn(flow, []string{"fixtures", problem.Name, problem.Key})
		if !slices.ContainsFunc(found, func(d Diagnostic) bool { return d.Line == place.Line && !d.Warning }) {
			l.report(Diagnostic{Position: place, Message: problem.Error()})
		}
	}
}

func (l *loader) readRows(f *Flow) {
	if data := f.node.Get("data"); data != nil {
		d := shape.Decoder{Literal: true}
		f.Rows = jsonvalue.List[map[string]any](d.Decode(data, flowShape().Key("data"), "data"))
	}
	at := f.node.Get("data_file")
	if at.Scalar() == "" {
		return
	}
	path, ok := l.fixedFile(at)
	if !ok {
		return
	}
	var err error
	f.Rows, err = datafile.Read(path, f.varNames()...)
	l.reportRefusal(err, at)
}

func (l *loader) checkArchive(at *yamldoc.Node) {
	if at.Scalar() == "" || strings.Contains(at.Text, "${") {
		return
	}
	path, problem := l.files.check(at, at.Text)
	if problem != nil {
		return // The schema has reported it.
	}
	err, seen := l.archives[path]
	if !seen {
		_, err = har.Read(path)
		l.archives[path] = err
	}
	l.reportRefusal(err, at)
}

// reportRefusal reports why the file that at names was not read, if it was not.
func (l *loader) reportRefusal(err error, at *yamldoc.Node) {
	switch fault, ok := errors.AsType[*Diagnostic](err); {
	case ok && fault.Line == 0:
		l.report(at.Problem(at.Text+": "+fault.Message, fault.Fix))
	case ok:
		// The source line is left out, since it may hold secrets.
		place := Position{File: fileio.DisplayName(fault.File, l.workingDir), Line: fault.Line, Col: fault.Col}
		l.report(Diagnostic{Position: place, Message: fault.Message, Fix: fault.Fix})
	case err != nil:
		l.report(at.Problem(err.Error(), ""))
	}
}
