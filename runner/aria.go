package runner

import (
	"context"
	"time"

	"github.com/flowctl/flowctl/internal/fileio/axe"
	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/internal/yamldoc/aria"
	"github.com/flowctl/flowctl/schema"
)

// treeStillness is how long a tree must stay the same to be written into a template.
const treeStillness = 250 * time.Millisecond

func emptyTemplate(place schema.Position) schema.Diagnostic {
	return schema.Diagnostic{Position: place, Message: aria.EmptyMessage, Fix: "write one, or let `flowctl run --update-snapshots` fill it in"}
}

// checkAccessibility finds the empty templates that will not be filled in, and says if axe-core is needed and missing.
func (e *environment) checkAccessibility(flow *schema.Flow) (problems schema.Diagnostics) {
	sought := false
	for _, f := range flow.WithAll() {
		if f.Skip {
			continue
		}
		for _, step := range f.AllSteps() {
			for place, template := range step.Checks("aria") {
				if aria.IsEmpty(template) && e.options.FillAria == nil {
					problems = append(problems, emptyTemplate(place))
				}
			}
			for place := range step.Checks("accessible") {
				if sought {
					break
				}
				sought = true
				if _, lacksAxe := axe.Source(e.options.Axe, flow.Dir); lacksAxe != nil {
					lacksAxe.Position = place
					problems = append(problems, *lacksAxe)
				}
			}
		}
	}
	return problems
}

// axeSource looks from the test's folder, so that its subflows use the same version.
func (s *stepRun) axeSource() (string, *failure) {
	dir := "."
	if test := s.scope.test(); test != nil {
		dir = test.Dir
	}
	source, problem := axe.Source(s.scope.options.Axe, dir)
	if problem != nil {
		return "", failureOf(*problem)
	}
	return source, nil
}

// takeTemplate gives a check's aria its parsed form, or removes an empty one to be filled in once all else holds.
func (s *stepRun) takeTemplate(e *expectation, rest keys, check ownCheck, index int) *failure {
	template, err := s.step.Template(s.lookup, check.path...)
	switch {
	case err != nil:
		return failureOf(err).at(check.path...)
	case template != nil:
		rest["aria"] = template
	case s.scope.options.FillAria == nil || s.scope.flow == nil:
		return failureOf(emptyTemplate(s.step.Position(check.path...)))
	default:
		delete(rest, "aria")
		e.unfilled = append(e.unfilled, unfilled{check.path, wire.Claim{Key: "aria", Check: index, Locator: check.fields.child("element")}})
	}
	return nil
}

// unfilled is an empty template. Its claim wants nothing, so the page answers with its tree.
type unfilled struct {
	path  []string
	claim wire.Claim
}

// fillTemplate then checks the page against what the file has, which an earlier row or project may have written.
func (s *stepRun) fillTemplate(ctx context.Context, e *expectation, empty unfilled) *failure {
	tree, f := s.steadyTree(ctx, e, empty.claim)
	if f != nil {
		return f
	}
	mask := s.scope.secrets.maskerFor(append(s.scope.shortVarSecrets(), s.record.shortSecrets...))
	written := aria.Write(tree, func(text string) bool { return mask(text) != text })
	parse := func(template string) (*aria.Node, *schema.Diagnostic) {
		unescaped, _ := new(interpolate.Budget).Expand(template, nil) // Write has escaped every reference.
		return aria.Parse(unescaped, aria.Literal)
	}
	if _, problem := parse(written); problem != nil {
		return failf("the page's tree makes no template: %s", problem.Message)
	}
	place := s.step.Position(empty.path...)
	written, err := s.scope.options.FillAria(place, written)
	if err != nil {
		return failf("the aria template cannot be filled in: %v", err)
	}
	s.record.warn("wrote the aria template at " + place.String())
	empty.claim.Want, _ = parse(written)
	return s.askOnce(ctx, &expectation{key: e.key, page: []wire.Claim{empty.claim}}, msUntil(e.deadline), e.holdMS)
}

func (s *stepRun) steadyTree(ctx context.Context, e *expectation, claim wire.Claim) (tree aria.Tree, _ *failure) {
	for looks, previous := 1, ""; ; looks++ {
		command := s.command("expect", keys{"claims": []wire.Claim{claim}})
		command.MaxMS = msUntil(e.deadline)
		reply, f := s.send(ctx, command, 0)
		if f != nil {
			return tree, f
		}
		var data struct{ Facts []string }
		if jsonvalue.Unmarshal(reply.Data, &data) != nil || len(data.Facts) != 1 {
			return tree, failf("the browser sent no accessibility tree")
		}
		if data.Facts[0] == previous {
			err := jsonvalue.Unmarshal([]byte(previous), &tree)
			return tree, failureOf(err)
		}
		if previous = data.Facts[0]; looks >= minShots && msUntil(e.deadline) == 0 {
			f := failf("the accessibility tree never stood still, so the template was not filled in")
			f.Details = []string{"fix: name a part that does with element, or write the template with a /regex/ for what changes"}
			return tree, f
		}
		if f := pause(ctx, treeStillness); f != nil {
			return tree, f
		}
	}
}
