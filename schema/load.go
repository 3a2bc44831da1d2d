package schema

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/yamldoc"
	"github.com/flowctl/flowctl/internal/yamldoc/shape"
)

// Defaults holds the flow keys that a config file gives to every flow. The zero value holds none.
//
// Deprecated: It is only for flowctl itself, and may change.
type Defaults = yamldoc.Fragment

// LoadOptions adjusts Load and Parse.
type LoadOptions struct {
	// Defaults apply under each flow's own keys, later ones over earlier ones. A subflow takes only
	// locators, since it inherits from its caller.
	Defaults []Defaults
	// AllowFile, if set, is asked about the absolute path of every file that a flow names, also when
	// a step expands one. It must be safe for concurrent use.
	AllowFile func(path string) error
	// Sources stands in for the content of the flow files at these absolute paths.
	//
	// Deprecated: It is only for flowctl itself, and may change.
	Sources map[string][]byte
}

// Load reads flow files and what they refer to. It returns the flows without errors in input order,
// library flows included, and every problem found. A file that is some flow's data_file is passed over.
func Load(paths []string, options LoadOptions) ([]*Flow, Diagnostics) {
	l := newLoader(options)
	for _, name := range paths {
		l.addInput(name)
	}
	var workers sync.WaitGroup
	count := min(runtime.GOMAXPROCS(0), len(l.inputs))
	for worker := range count {
		workers.Go(func() {
			for i := worker; i < len(l.inputs); i += count {
				l.inputs[i].read()
				l.inputs[i].check(l.files)
			}
		})
	}
	workers.Wait()
	return l.finish()
}

// Parse is Load for source that stands in for the file called name.
func Parse(name string, source []byte, options LoadOptions) ([]*Flow, Diagnostics) {
	l := newLoader(options)
	l.addInput(name)
	l.inputs[0].parse(source)
	return l.finish()
}

type loader struct {
	defaults   []*yamldoc.Node
	files      fileAccess
	workingDir string
	standIns   map[string][]byte

	inputs  []*source
	sources map[string]*source
	// byName holds the flows in and below a folder, and under "" those of the inputs.
	byName   map[string]map[string][]*document
	flows    map[instance]*linked
	calling  []instance
	archives map[string]error
	problems Diagnostics
	// failures counts errors, also those that are met again through another caller.
	failures int
}

func newLoader(options LoadOptions) *loader {
	l := &loader{
		files: options.AllowFile, sources: map[string]*source{}, byName: map[string]map[string][]*document{},
		flows: map[instance]*linked{}, archives: map[string]error{}, standIns: options.Sources,
	}
	l.workingDir, _ = os.Getwd() // Without it, paths stay relative and still open.
	for _, defaults := range options.Defaults {
		if node := yamldoc.Unwrap(defaults); node != nil {
			l.defaults = append(l.defaults, node)
			if teardown := node.Get("teardown"); teardown != nil {
				d := shape.Decoder{File: l.files.check, Path: l.files.checkPath, Refused: refusedInFiles}
				d.Decode(teardown, definition("steps"), "teardown")
				l.report(d.Problems...)
			}
		}
	}
	return l
}

func (l *loader) addInput(name string) {
	if s := l.source(resolve(&yamldoc.Node{File: &yamldoc.File{Dir: l.workingDir}}, name)); !s.isInput {
		s.isInput = true
		l.inputs = append(l.inputs, s)
	}
}

func (l *loader) source(absolute string) *source {
	if l.sources[absolute] == nil {
		l.sources[absolute] = &source{path: absolute, name: fileio.DisplayName(absolute, l.workingDir), standIn: l.standIns[absolute]}
	}
	return l.sources[absolute]
}

func (l *loader) report(problems ...Diagnostic) {
	l.problems = append(l.problems, problems...)
	if Diagnostics(problems).HasErrors() {
		l.failures++
	}
}

func (l *loader) finish() ([]*Flow, Diagnostics) {
	dataFiles := map[string]bool{}
	for _, s := range l.inputs {
		for _, doc := range s.documents {
			if node := doc.node.Get("data_file"); node != nil && resolve(node, node.Text) != s.path {
				dataFiles[resolve(node, node.Text)] = true
			}
		}
	}
	var flows []*Flow
	for _, s := range l.inputs {
		if dataFiles[s.path] {
			continue
		}
		l.admit(s)
		for _, doc := range s.documents {
			if result := l.link(instance{doc, asTest}); result.ok {
				flows = append(flows, result.flow)
			}
		}
	}
	return flows, l.concealed(l.problems.Sorted())
}

// admit reports the problems of a file, the first time that it turns out to be needed.
func (l *loader) admit(s *source) {
	if !s.admitted {
		s.admitted = true
		s.check(l.files)
		l.report(s.problems...)
		for _, doc := range s.documents {
			l.report(doc.problems...)
		}
	}
}

// source is a file that may hold flows.
type source struct {
	path, name string
	standIn    []byte
	documents  []*document
	// problems holds those of the file as a whole.
	problems                           Diagnostics
	isInput, parsed, checked, admitted bool
	// secretNames is set only if the file does not parse.
	secretNames []string
}

// document is a flow as it is written.
type document struct {
	source   *source
	node     *yamldoc.Node
	name     string
	problems Diagnostics
}

func (s *source) read() {
	if s.parsed {
		return
	}
	if s.standIn != nil {
		s.parse(s.standIn)
		return
	}
	data, err := fileio.ReadSource(s.path)
	if err != nil {
		s.parsed = true
		s.problems = Diagnostics{{Position: Position{File: s.name}, Message: "cannot read the file: " + err.Error()}}
		return
	}
	s.parse(data)
}

func (s *source) parse(data []byte) {
	s.parsed = true
	var nodes []*yamldoc.Node
	nodes, s.problems = yamldoc.Parse(s.name, filepath.Dir(s.path), data)
	if len(nodes) == 0 {
		s.secretNames = secretNamesIn(data)
	}
	for _, node := range nodes {
		if node.HoldsOnlyAnchors() && len(nodes) > 1 {
			continue
		}
		s.documents = append(s.documents, &document{source: s, node: node, name: node.FlowName(len(s.documents))})
	}
	if len(s.documents) == 0 && len(s.problems) == 0 {
		s.problems = Diagnostics{{Position: Position{File: s.name, Line: 1, Col: 1}, Message: "the file holds no flow", Fix: "add steps: with a list of steps"}}
	}
}

var refusedInFiles = map[string][2]string{
	"bid": {"bid is only for live commands: the number means nothing in a later run", "use a lasting locator such as role with name, label or testid"},
}

// check finds the problems that need no other flow.
func (s *source) check(files fileAccess) {
	if s.checked {
		return
	}
	s.checked = true
	lines := map[string]int{}
	for _, doc := range s.documents {
		if doc.node.Kind != yamldoc.Map {
			doc.problems = Diagnostics{doc.node.Problem("a flow must be a map with the key steps", "put steps: above the list of steps; if this file is no flow, keep it out of the run")}
			continue
		}
		d := shape.Decoder{File: files.check, Path: files.checkPath, Refused: refusedInFiles}
		d.Decode(doc.node, flowShape(), "a flow")
		doc.problems = d.Problems
		if first, taken := lines[doc.name]; taken {
			message := fmt.Sprintf("duplicate flow name %q, first on line %d", doc.name, first)
			doc.problems = append(doc.problems, Diagnostic{Position: positionIn(doc.node, []string{"flow"}), Message: message, Fix: "rename one of them"})
		} else {
			lines[doc.name] = doc.node.Line
		}
	}
}
