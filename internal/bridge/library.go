package bridge

import (
	"cmp"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/flowctl/flowctl/internal/sourcefile"
	"github.com/flowctl/flowctl/internal/spelling"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

var libraryName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// Entry describes a file of the library. Its name is the file's stem.
type Entry struct {
	Name  string `json:"name"`
	File  string `json:"file,omitempty"`
	Desc  string `json:"desc,omitempty"`
	Steps int    `json:"steps"`
	// Error is the first problem of a file that does not load.
	Error    string   `json:"error,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

func checkName(name string) error {
	if !libraryName.MatchString(name) {
		return badInput("%q is not a library name: use up to 64 small letters, digits, - and _, and start with a letter or digit", name)
	}
	return nil
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func shown(path string) string {
	dir, _ := os.Getwd() // Without it the path is shown whole.
	return sourcefile.Name(path, dir)
}

// files lists the YAML files in and below the flows folder, the nearest first.
func (s *Service) files() []string {
	var paths []string
	root := s.options.FlowsDir + string(filepath.Separator)
	// A folder that is missing or cannot be read holds no flows.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch extension := filepath.Ext(path); {
		case err != nil || path == root:
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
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

func (s *Service) fileOf(name string) (string, error) {
	if err := checkName(name); err != nil {
		return "", err
	}
	paths := s.files()
	var names []string
	for _, path := range paths {
		if stem(path) == name {
			return path, nil
		}
		names = append(names, stem(path))
	}
	return "", refuse(http.StatusNotFound, "there is no flow %q in %s; %s", name, shown(s.options.FlowsDir), spelling.Suggest(name, names, "list shows what there is"))
}

func (s *Service) loadOptions() schema.LoadOptions {
	return schema.LoadOptions{Defaults: []schema.Defaults{s.options.Defaults}, AllowFile: s.allowFile}
}

// Flows lists the library.
func (s *Service) Flows() []Entry {
	paths := s.files()
	flows, problems := schema.Load(paths, s.loadOptions())
	entries := []Entry{}
	for _, path := range paths {
		entry := entryOf(path, flows)
		if i := slices.IndexFunc(problems, func(p schema.Diagnostic) bool { return p.File == entry.File && !p.Warning }); i >= 0 {
			entry.Error = problems[i].Error()
		}
		// What has neither is some flow's data.
		if entry.Steps > 0 || entry.Error != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

func entryOf(path string, flows []*schema.Flow) Entry {
	entry := Entry{Name: stem(path), File: shown(path)}
	for _, flow := range flows {
		if flow.File == entry.File {
			entry.Desc, entry.Steps = cmp.Or(entry.Desc, flow.Desc), entry.Steps+len(flow.Steps)
		}
	}
	return entry
}

// Get returns the text of a file of the library.
func (s *Service) Get(name string) (string, error) {
	_, source, err := s.read(name)
	return source, err
}

func (s *Service) read(name string) (path, source string, err error) {
	if path, err = s.fileOf(name); err != nil {
		return "", "", err
	}
	data, err := sourcefile.Read(path)
	if err != nil {
		return "", "", err
	}
	source, problem := sourcefile.Decode(shown(path), data)
	if problem != nil {
		return "", "", refusal{http.StatusBadRequest, problem}
	}
	return path, source, nil
}

// Delete removes a file of the library.
func (s *Service) Delete(name string) error {
	path, err := s.fileOf(name)
	if err != nil {
		return err
	}
	return os.Remove(path)
}

// draft is the text of a flow file, loaded as if it were at its place in the library.
type draft struct {
	path     string
	flows    []*schema.Flow
	warnings schema.Diagnostics
}

// load takes a name of the library, a text, or a text and the name that it would have.
func (s *Service) load(name, source string) (d draft, err error) {
	switch {
	case source != "":
		if name = cmp.Or(name, declaredName(source)); !libraryName.MatchString(name) {
			name = "inline"
		}
		if d.path, err = s.fileOf(name); err != nil {
			d.path = filepath.Join(s.options.FlowsDir, name+".yaml")
		}
	case name == "":
		return d, badInput("give name, for a flow of the library, or yaml")
	default:
		if d.path, source, err = s.read(name); err != nil {
			return d, err
		}
	}
	if d.flows, d.warnings = schema.Parse(d.path, []byte(source), s.loadOptions()); d.warnings.HasErrors() {
		return d, refusal{http.StatusBadRequest, d.warnings}
	}
	return d, nil
}

// declaredName returns the flow key of the first document, if that can be read.
func declaredName(source string) string {
	var head struct{ Flow string }
	_ = yaml.Unmarshal([]byte(source), &head) // The loader reports what is wrong, with its place.
	return head.Flow
}

// Validate checks a flow of the library, or a text.
func (s *Service) Validate(name, source string) (Entry, error) {
	d, err := s.load(name, source)
	if err != nil {
		return Entry{}, err
	}
	entry := s.describe(d)
	entry.File = ""
	return entry, nil
}

// describe warns of what would stop a run, since the run may be given it.
func (s *Service) describe(d draft) Entry {
	entry := entryOf(d.path, d.flows)
	for _, problem := range slices.Concat(d.warnings, withEnvAdvice(runner.Check(d.flows, s.options.Runner))) {
		problem.Warning = false
		entry.Warnings = append(entry.Warnings, problem.Error())
	}
	return entry
}

// withEnvAdvice replaces the advice to set a variable, which the bridge would still not read.
func withEnvAdvice(problems schema.Diagnostics) schema.Diagnostics {
	for i, problem := range problems {
		if strings.Contains(problem.Message, "${env.") {
			problems[i].Fix = "start flowctl with --env-file FILE or --allow-env NAME, or use ${vars.x} and give vars"
		}
	}
	return problems
}

// Save checks a text and writes it to the library as it is. Without a name it takes that of the flow.
func (s *Service) Save(name, source string) (Entry, error) {
	if source == "" {
		return Entry{}, badInput("yaml is missing or empty")
	}
	d, err := s.load(name, source)
	if err != nil {
		return Entry{}, err
	}
	if name = cmp.Or(name, declaredName(source)); name == "" {
		return Entry{}, badInput("the flow has no name: add flow: NAME to it, or give name")
	}
	if err := checkName(name); err != nil {
		return Entry{}, err
	}
	if name == "flowctl" {
		return Entry{}, badInput("flowctl.yaml is the config's name: choose another")
	}
	if err := s.allowFile(d.path); err != nil {
		return Entry{}, refuse(http.StatusForbidden, "cannot write %s: %w", shown(d.path), err)
	}
	if err := replaceFile(d.path, source); err != nil {
		return Entry{}, err
	}
	return s.describe(d), nil
}

// replaceFile never lets a reader see half a file.
func replaceFile(path, content string) error {
	path, _ = realPath(path) // allowFile has followed it.
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".flowctl-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.WriteString(content)
	if err = errors.Join(err, file.Chmod(mode), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
