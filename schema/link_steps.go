package schema

import (
	"fmt"
	"slices"

	"github.com/flowctl/flowctl/internal/yamldoc"
)

// stepLinker makes the steps of one flow.
type stepLinker struct {
	*loader
	flow *Flow
	home *source
	ids  map[string]*Step
}

// area says how the blocks around a step narrow its locators.
type area struct{ within, frame bool }

// list gives steps without an id one that starts with a prefix.
func (l stepLinker) list(list *yamldoc.Node, prefix string, around area) []*Step {
	var steps []*Step
	before := len(l.problems)
	if list == nil || list.Kind != yamldoc.List {
		return nil
	}
	for i, node := range list.Items {
		if len(l.problems)-before > yamldoc.MaxProblems {
			break
		}
		steps = append(steps, l.step(node, fmt.Sprintf("%s%02d", prefix, i+1), around))
	}
	return steps
}

func (l stepLinker) step(node *yamldoc.Node, defaultID string, around area) *Step {
	step := newStep(node, defaultID, l.files)
	step.around = around
	if first := l.ids[step.ID]; first != nil && step.ID != "" {
		l.report(duplicateID(first, step))
	} else {
		l.ids[step.ID] = step
	}
	if step.Do == "flow" {
		step.Subflow = l.call(node, l.home)
	}
	if step.Subflow != nil {
		l.flow.depth = max(l.flow.depth, step.Subflow.depth+1)
	}
	l.checkArchive(node.Get("har"))
	l.report(step.checkExpressions()...)
	l.report(step.checkTemplates()...)
	if step.Do == "block" {
		l.refuseEvents(node.Get("expect"))
	}
	inside := area{around.within || step.Has("within") || node.Get("for_each").Get("element") != nil, around.frame || step.Has("frame")}
	if step.Do == "defer" {
		inside = area{}
	}
	step.Steps, step.Else = l.list(node.Get("steps"), step.ID+".", inside), l.list(node.Get("else"), step.ID+".e", inside)
	return step
}

// refuseEvents takes a block's own checks, whose event window is that of whichever action came last.
func (l stepLinker) refuseEvents(checks *yamldoc.Node) {
	for _, check := range checks.Elements() {
		for _, name := range []string{"request", "websocket", "console", "dialog", "download"} {
			if key, _ := check.Entry(name); key != nil {
				l.report(key.Problem(name+" cannot be checked by a block, since it sees only what the last action caused", "put it in the expect of the step that causes it"))
			}
		}
		l.refuseEvents(check.Get("not"))
	}
}

func duplicateID(first, second *Step) Diagnostic {
	problem := Diagnostic{Position: second.Position("id"), Fix: "rename one of them"}
	problem.Message = fmt.Sprintf("duplicate id %q, first on line %d", second.ID, first.Line)
	if !first.Has("id") || !second.Has("id") {
		if first.Has("id") {
			first, second = second, first
		}
		problem.Position = second.Position("id")
		problem.Message = fmt.Sprintf("duplicate id %q: the step on line %d has it by its position", second.ID, first.Line)
		problem.Fix = "choose another id, or give that step one of its own"
	}
	return problem
}

// AllSteps returns the flow's steps and its teardown, each followed by the steps inside it. Those of subflows are left out.
func (f *Flow) AllSteps() []*Step { return withInner(slices.Concat(f.Steps, f.Teardown)) }

func withInner(steps []*Step) (all []*Step) {
	for _, step := range steps {
		all = append(append(all, step), withInner(slices.Concat(step.Steps, step.Else))...)
	}
	return all
}
