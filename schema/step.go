package schema

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/yamldoc"
	"github.com/flowctl/flowctl/internal/yamldoc/shape"
)

// Step is one step of a flow.
type Step struct {
	ID string
	// Do is the action, or "expect" for an assertion, or "block".
	Do   string
	Desc string
	Line int
	// Subflow is the flow that a flow step calls.
	Subflow *Flow
	// Steps and Else are those inside a block or a defer step.
	Steps, Else []*Step
	// DirectTarget reports that the locator keys stand in the step itself, not under target.
	//
	// Deprecated: It is only for flowctl itself, and may change.
	DirectTarget bool

	node    *yamldoc.Node
	files   fileAccess
	literal bool
	around  area
}

// StepOptions adjusts NewStep for steps that come from outside the program.
type StepOptions struct {
	// Dir is the absolute folder that paths are relative to. The default is the working directory.
	Dir string
	// AllowFile is as in LoadOptions.
	AllowFile func(path string) error
	// Expand lets ${...} expand as in a flow.
	Expand bool
	// Defaults gives the locators that the step may use by name.
	Defaults Defaults
}

// NewStep checks a step given as Go values. Nothing in it expands, it may use bid, and its paths
// are relative to the working directory. A flow step has its Subflow loaded.
func NewStep(keys map[string]any) (*Step, error) { return StepOptions{}.NewStep(keys) }

// NewStep is the function NewStep with these options.
func (o StepOptions) NewStep(keys map[string]any) (*Step, error) {
	l := newLoader(LoadOptions{AllowFile: o.AllowFile})
	node, ok := yamldoc.FromValue(keys, &yamldoc.Node{File: &yamldoc.File{Dir: cmp.Or(o.Dir, l.workingDir)}})
	if !ok {
		return nil, errors.New("a step can only hold values that have a JSON form, at most 64 levels deep")
	}
	d := shape.Decoder{Literal: !o.Expand, File: l.files.check, Path: l.files.checkPath}
	d.Decode(node, definition("step"), "a step")
	if err := diag.FirstError(d.Problems); err != nil {
		return nil, err
	}
	step := stepLinker{l, &Flow{}, &source{}, map[string]*Step{}}.step(l.namer(yamldoc.Unwrap(o.Defaults).Get("locators")).step(node), "s01", area{})
	for _, each := range withInner([]*Step{step}) {
		each.literal = !o.Expand
	}
	if err := diag.FirstError(l.problems); err != nil {
		return nil, err
	}
	return step, nil
}

func newStep(node *yamldoc.Node, defaultID string, files fileAccess) *Step {
	s := &Step{ID: defaultID, Do: "expect", Desc: node.Get("desc").Scalar(), Line: node.Line, node: node, files: files}
	if do := node.Get("do"); do != nil {
		s.Do = do.Text
	} else if s.Has("steps") {
		s.Do = "block"
	}
	if id := node.Get("id"); id != nil && !s.idIsArgument() {
		s.ID = id.Text
	}
	s.DirectTarget = s.firstLocatorKey() != nil
	return s
}

// idIsArgument reports whether id names a call in the log, and not the step.
func (s *Step) idIsArgument() bool {
	op := s.node.Get("op").Scalar()
	return s.Do == "netlog" && op != "" && op != "list" && op != "clear"
}

// Readable returns the absolute form of a path that the step reads without naming it, such as a
// baseline's, and the error of AllowFile.
//
// Deprecated: It is only for flowctl itself, and may change.
func (s *Step) Readable(path string) (string, error) {
	absolute := resolve(s.node, path)
	return absolute, s.files.refusal(absolute)
}

// isLocatorKey reports whether a key of this step belongs to its locator.
func (s *Step) isLocatorKey(key string) bool {
	if definition("locatorKeys").Key(key) == nil || s.Do == "type" && key == "text" {
		return false
	}
	action := definition("step").Case(s.Do)
	return action != nil && action.Key("target") != nil
}

func (s *Step) firstLocatorKey() *yamldoc.Node {
	for _, key := range s.node.Keys {
		// By itself, an eval's frame only says where it runs.
		if s.isLocatorKey(key.Text) && (s.Do != "eval" || key.Text != "frame") {
			return key
		}
	}
	return nil
}

func (s *Step) decoder(lookup Lookup) *shape.Decoder {
	return &shape.Decoder{Lookup: lookup.orNothing(), Literal: s.literal, File: s.files.check, Path: s.files.checkPath}
}

var notArguments = []string{"do", "id", "desc", "expect", "if", "while", "steps", "else"}

// Args returns every key but do, id, desc, expect, if, while, steps and else. Defaults are not filled in.
//
// The step's locator is one map under "target". Every locator is a map. frame, files, modifiers,
// permissions and select's value are lists. dialog is a map with accept. Paths of files to read
// are absolute, and the files exist. Along with an error it returns the keys that it could expand.
func (s *Step) Args(lookup Lookup) (map[string]any, error) {
	d := s.decoder(lookup)
	args, _ := d.DecodeKeys(s.node, definition("step"), "a step", func(key string) bool {
		return !slices.Contains(notArguments, key) || key == "id" && s.idIsArgument()
	}).(map[string]any)
	if err := diag.FirstError(d.Problems); err != nil {
		return args, err
	}
	if s.DirectTarget {
		target := map[string]any{}
		for key, value := range args {
			if s.isLocatorKey(key) {
				target[key] = value
				delete(args, key)
			}
		}
		args["target"] = target
	}
	switch answer := args["dialog"].(type) {
	case string:
		args["dialog"] = map[string]any{"accept": answer == "accept"}
	case map[string]any:
		answer["accept"] = answer["accept"] != false
	}
	if s.Do == "route" && !s.Has("url") {
		args["url"] = "**"
	}
	normaliseEmulation(args)
	return args, nil
}

// normaliseEmulation gives reduced_motion the name that CSS has for it.
func normaliseEmulation(settings map[string]any) map[string]any {
	switch settings["reduced_motion"] {
	case true:
		settings["reduced_motion"] = "reduce"
	case false:
		settings["reduced_motion"] = "no-preference"
	}
	return settings
}

// Expect returns the step's expectations, nil if it has none. Every locator in them is a map, and
// not, mask and frame are lists.
func (s *Step) Expect(lookup Lookup) ([]map[string]any, error) { return s.checks("expect", lookup) }

// If returns the step's conditions, shaped like those of Expect.
func (s *Step) If(lookup Lookup) ([]map[string]any, error) { return s.checks("if", lookup) }

// While returns a loop's conditions, shaped like those of Expect.
func (s *Step) While(lookup Lookup) ([]map[string]any, error) { return s.checks("while", lookup) }

// Item returns the name of the var that holds the item of a for_each.
func (s *Step) Item() string { return cmp.Or(s.node.Get("item").Scalar(), "item") }

// checkKeys are the keys of a step that hold expectations.
var checkKeys = []string{"if", "while", "expect"}

func (s *Step) checks(key string, lookup Lookup) ([]map[string]any, error) {
	node := s.node.Get(key)
	if node == nil {
		return nil, nil
	}
	d := s.decoder(lookup)
	value := d.Decode(node, definition("expectations"), key)
	if err := diag.FirstError(d.Problems); err != nil {
		return nil, err
	}
	return jsonvalue.List[map[string]any](value), nil
}

// Looks reports whether the step only looks at the page, and so leaves the event window open.
//
// Deprecated: It is only for flowctl itself, and may change.
func (s *Step) Looks(lookup Lookup) bool {
	acts := func(step *Step) bool { return !step.Looks(lookup) }
	if s.Subflow != nil {
		return !slices.ContainsFunc(slices.Concat(s.Subflow.Steps, s.Subflow.Teardown), acts)
	} else if s.Do == "block" {
		return !slices.ContainsFunc(slices.Concat(s.Steps, s.Else), acts)
	}
	looks := definition("step").Case(s.Do).Looks()
	conditions, conditional := looks.(map[string]any)
	for key, wanted := range conditions {
		if value, _ := new(interpolate.Budget).Expand(s.node.Get(key).Scalar(), lookup); s.Has(key) && value != wanted {
			return false
		}
	}
	return conditional || looks == true
}

// Has reports whether the step has a key, such as "expect".
func (s *Step) Has(key string) bool { return s.node.Get(key) != nil }

// Position returns the place of a key in the step, such as ("expect", "0", "text") or ("target"),
// or of the nearest thing around it. With no path it is the place of the step.
func (s *Step) Position(path ...string) Position {
	if len(path) > 0 && path[0] == "target" && s.DirectTarget {
		if len(path) == 1 || !s.Has(path[1]) {
			return s.firstLocatorKey().Position()
		}
		path = path[1:]
	}
	return positionIn(s.node, path)
}

func positionIn(node *yamldoc.Node, path []string) Position {
	place, _ := nodesAt(node, path)
	return place.Position()
}

// nodesAt follows a path as far as it can, and returns the key or item there, and its value.
func nodesAt(node *yamldoc.Node, path []string) (place, value *yamldoc.Node) {
	place = node
	for _, part := range path {
		index, err := strconv.Atoi(part)
		if key, value := node.Entry(part); key != nil {
			place, node = key, value
		} else if err == nil && node.Kind == yamldoc.List && index >= 0 && index < len(node.Items) {
			place, node = node.Items[index], node.Items[index]
		} else if part != "0" { // A single value stands for a list of one.
			break
		}
	}
	return place, node
}
