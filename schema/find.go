package schema

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// maxSearched bounds the search for a flow by name, should a flow lie at the top of a huge tree.
const maxSearched = 50_000

// isFixed reports whether a name that is needed at load time has no variable in it.
func (l *loader) isFixed(at *yamldoc.Node) bool {
	if len(interpolate.Find(at.Scalar())) == 0 {
		return true
	}
	l.report(at.Problem("this is looked up before the run, so it cannot hold ${...}", "write it out; to choose between subflows, give each call an if"))
	return false
}

// fixedFile returns the absolute path of a file that is needed at load time, or reports why not.
func (l *loader) fixedFile(at *yamldoc.Node) (string, bool) {
	if !l.isFixed(at) {
		return "", false
	}
	path, problem := l.files.check(at, at.Text)
	if problem != nil {
		l.report(*problem)
	}
	return path, problem == nil
}

// find returns the flow with a name, in a file, or both. It returns nil after reporting why not.
func (l *loader) find(name, file *yamldoc.Node, home *source) *document {
	if !l.isFixed(name) {
		return nil
	}
	if file == nil {
		return l.findByName(name, home)
	}
	path, ok := l.fixedFile(file)
	if !ok {
		return nil
	}
	s := l.source(path)
	s.read()
	l.admit(s)
	var names []string
	for _, doc := range s.documents {
		if name == nil && len(s.documents) == 1 || name != nil && doc.name == name.Text {
			return doc
		}
		names = append(names, doc.name)
	}
	switch {
	case len(names) == 0:
	case name == nil:
		l.report(file.Problem(fmt.Sprintf("%s holds %d flows", file.Text, len(names)), "choose one by name: "+diag.Choices(names)))
	default:
		l.report(name.Problem(fmt.Sprintf("%s has no flow named %q", file.Text, name.Text), diag.Suggest(name.Text, names, "use "+diag.Choices(names))))
	}
	return nil
}

// findByName looks ever further away, so that the choice of files to run rarely changes the answer.
func (l *loader) findByName(name *yamldoc.Node, home *source) *document {
	dir := name.File.Dir
	if name.File.Name == home.name {
		if i := slices.IndexFunc(home.documents, func(doc *document) bool { return doc.name == name.Text }); i >= 0 {
			return home.documents[i]
		}
	}
	below := l.flowsBelow(dir)[name.Text]
	beside := slices.DeleteFunc(slices.Clone(below), func(doc *document) bool { return filepath.Dir(doc.source.path) != dir })
	for _, found := range [][]*document{beside, below, l.inputFlows()[name.Text]} {
		switch {
		case len(found) == 1:
			return found[0]
		case len(found) > 1:
			message := fmt.Sprintf("both %s and %s have a flow named %q", found[0].source.name, found[1].source.name, name.Text)
			l.report(name.Problem(message, "refer to the one you mean by its file, or rename the other"))
			return nil
		}
	}
	// A file of that name that does not parse is the likely cause.
	for _, extension := range []string{".yaml", ".yml"} {
		if s := l.sources[filepath.Join(dir, name.Text+extension)]; s != nil && s.problems.HasErrors() {
			l.admit(s)
			return nil
		}
	}
	known := slices.AppendSeq(slices.Collect(maps.Keys(l.flowsBelow(dir))), maps.Keys(l.inputFlows()))
	fix := diag.Suggest(name.Text, known, "put it in or below this file's folder, or refer to it by its file")
	if fileio.IsYAML(name.Text) {
		fix = "a path goes under file, not name"
	}
	l.report(name.Problem(fmt.Sprintf("there is no flow named %q", name.Text), fix))
	return nil
}

func (l *loader) inputFlows() map[string][]*document {
	if l.byName[""] == nil {
		l.byName[""] = index(l.inputs)
	}
	return l.byName[""]
}

func (l *loader) flowsBelow(dir string) map[string][]*document {
	if known := l.byName[dir]; known != nil {
		return known
	}
	var sources []*source
	visited := 0
	// A folder that cannot be read holds no flow to find.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		visited++
		switch {
		case visited > maxSearched:
			return fs.SkipAll
		case err != nil || visited == 1:
		case entry.IsDir() && fileio.PassedOver(entry.Name()):
			return fs.SkipDir
		case fileio.IsYAML(path):
			if _, problem := l.files.check(&yamldoc.Node{File: &yamldoc.File{}}, path); problem == nil {
				s := l.source(path)
				s.read()
				sources = append(sources, s)
			}
		}
		return nil
	})
	l.byName[dir] = index(sources)
	return l.byName[dir]
}

func index(sources []*source) map[string][]*document {
	byName := map[string][]*document{}
	for _, s := range sources {
		for _, doc := range s.documents {
			if doc.node.Get("steps") != nil || doc.node.Get("flow") != nil {
				byName[doc.name] = append(byName[doc.name], doc)
			}
		}
	}
	return byName
}
