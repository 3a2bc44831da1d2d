package bridge

import (
	"io/fs"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
)

// libraryName is the form of the name of a new file.
var libraryName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// A target is what a name of the library means: a file, or one flow of a file that has several.
type target struct {
	name, path string
	// flow is empty for the whole file.
	flow string
}

func checkName(name string) error {
	if !libraryName.MatchString(name) {
		return badInput("%q is not a library name: use one that list shows, or for a new flow up to 64 small letters, digits, - and _, starting with a letter or digit", name)
	}
	return nil
}

// paths lists the YAML files in and below the flows folder, the nearest first.
func (s *Service) paths() []string {
	var paths []string
	root := s.options.FlowsDir + string(filepath.Separator)
	// A folder that is missing or cannot be read holds no flows.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch extension := filepath.Ext(path); {
		case err != nil || path == root:
		case entry.IsDir() && fileio.PassedOver(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && (extension == ".yaml" || extension == ".yml") && entry.Name() != "flowctl.yaml" && s.allowFile(path) == nil:
			paths = append(paths, path)
		}
		return nil
	})
	depth := func(path string) int { return strings.Count(path, string(filepath.Separator)) }
	slices.SortStableFunc(paths, func(a, b string) int { return depth(a) - depth(b) })
	return paths
}

// files names each file by its stem or, where a nearer one has that, by its path in the library.
func (s *Service) files() []target {
	var files []target
	taken := map[string]bool{}
	for _, path := range s.paths() {
		name := fileio.Stem(path)
		if taken[name] {
			relative, _ := filepath.Rel(s.options.FlowsDir, path) // It was found there.
			name = filepath.ToSlash(relative)
		}
		taken[name] = true
		files = append(files, target{name: name, path: path})
	}
	return files
}

// innerFlows names the flows of the files that have several: by their own names, or as FILE#FLOW where those are not unique.
func innerFlows(files []target) []target {
	var flows []target
	var long []string
	uses := map[string]int{}
	for _, file := range files {
		uses[file.name]++
		source, _ := readSource(file.path) // The list shows the error.
		if names := flowNames(splitFile(file.path, source)); len(names) > 1 {
			for _, name := range names {
				uses[name]++
				flows, long = append(flows, target{name, file.path, name}), append(long, file.name+"#"+name)
			}
		}
	}
	for i, flow := range flows {
		if uses[flow.flow] > 1 {
			flows[i].name = long[i]
		}
	}
	return flows
}

func named(targets []target, name string) (target, bool) {
	if i := slices.IndexFunc(targets, func(t target) bool { return t.name == name }); i >= 0 {
		return targets[i], true
	}
	return target{}, false
}

func (s *Service) resolve(name string) (target, error) {
	files := s.files()
	if file, ok := named(files, name); ok {
		return file, nil
	}
	flows := innerFlows(files)
	if flow, ok := named(flows, name); ok {
		return flow, nil
	}
	// The long form stays good when a name becomes unique.
	fileName, flowName, _ := strings.Cut(name, "#")
	file, isFile := named(files, fileName)
	if slices.ContainsFunc(flows, func(t target) bool { return t.path == file.path && t.flow == flowName }) {
		return target{name, file.path, flowName}, nil
	}
	if err := checkName(name); err != nil && !isFile {
		return target{}, err
	}
	var names []string
	for _, known := range slices.Concat(files, flows) {
		names = append(names, known.name)
	}
	return target{}, refuse(http.StatusNotFound, "there is no flow %q in %s; %s", name, fileio.Shown(s.options.FlowsDir), diag.Suggest(name, names, "list shows what there is"))
}
