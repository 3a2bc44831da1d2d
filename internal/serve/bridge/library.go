package bridge

import (
	"cmp"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// Entry describes a file of the library, or one of its flows.
type Entry struct {
	Name  string `json:"name"`
	File  string `json:"file,omitempty"`
	Desc  string `json:"desc,omitempty"`
	Steps int    `json:"steps"`
	// Library is set if a run of the suite takes none of it for a test: it has library: true, or is for setup or teardown.
	Library bool     `json:"library,omitempty"`
	Tags    []string `json:"tags,omitempty"`
	// Error is the first problem of a file that does not load.
	Error    string   `json:"error,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Flows is set in the list, for a file that has several.
	Flows []Entry `json:"flows,omitempty"`
	// Kept names the flows of the file that a saved text left out.
	Kept []string `json:"kept,omitempty"`
	// Replaced is set if a saved text took the place of another.
	Replaced bool `json:"-"`
}

func (s *Service) loadOptions(config *Config) schema.LoadOptions {
	return schema.LoadOptions{Defaults: []schema.Defaults{config.Defaults}, AllowFile: s.allowFile}
}

// Flows lists the library.
func (s *Service) Flows() []Entry {
	config, configErr := s.currentConfig()
	files := s.files()
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.path
	}
	flows, problems := schema.Load(paths, s.loadOptions(config))
	entries, inner := []Entry{}, innerFlows(files)
	for _, file := range files {
		entry := entryOf(file, flows)
		if i := slices.IndexFunc(problems, func(p schema.Diagnostic) bool { return p.File == entry.File && !p.Warning }); i >= 0 {
			entry.Error = problems[i].Error()
		}
		// What has neither is some flow's data.
		if entry.Steps == 0 && entry.Error == "" {
			continue
		}
		entry.Library = entry.Library || config.runsAround(file.path)
		if configErr != nil {
			entry.Error = configErr.Error()
		}
		for _, flow := range inner {
			if flow.path == file.path {
				entry.Flows = append(entry.Flows, entryOf(flow, flows))
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

func entryOf(t target, flows []*schema.Flow) Entry {
	entry := Entry{Name: t.name, File: fileio.Shown(t.path)}
	for _, flow := range flows {
		if flow.File == entry.File && (t.flow == "" || t.flow == flow.Name) {
			entry.Library = flow.Library && (entry.Library || entry.Steps == 0)
			entry.Desc, entry.Steps = cmp.Or(entry.Desc, flow.Desc), entry.Steps+len(flow.Steps)
			entry.Tags = slices.Compact(slices.Sorted(slices.Values(slices.Concat(entry.Tags, flow.Tags))))
		}
	}
	return entry
}

// Get returns the text of a file of the library, also when given the name of one of its flows.
func (s *Service) Get(name string) (string, error) {
	t, err := s.resolve(name)
	if err != nil {
		return "", err
	}
	return readSource(t.path)
}

func readSource(path string) (string, error) {
	data, err := fileio.ReadSource(path)
	if err != nil {
		return "", err
	}
	source, problem := fileio.Decode(fileio.Shown(path), data)
	if problem != nil {
		return "", refusal{http.StatusBadRequest, problem}
	}
	return source, nil
}

// draft is the text of a flow file, loaded as if it were at its place in the library.
type draft struct {
	target
	config   *Config
	flows    []*schema.Flow
	warnings schema.Diagnostics
}

// load takes a name of the library, a text, or a text and the name that it would have.
func (s *Service) load(name, source string) (draft, error) {
	switch {
	case source != "":
		return s.parse(s.placeOf(cmp.Or(name, declaredName(source))), source)
	case name == "":
		return draft{}, badInput("give name, for a flow of the library, or yaml")
	}
	t, err := s.resolve(name)
	if err != nil {
		return draft{}, err
	}
	if source, err = readSource(t.path); err != nil {
		return draft{}, err
	}
	return s.parse(t, source)
}

// placeOf returns the file that has a name, or that would have it.
func (s *Service) placeOf(name string) target {
	if file, ok := named(s.files(), name); ok {
		return file
	}
	if !libraryName.MatchString(name) {
		return s.placeOf("inline")
	}
	return target{name: name, path: filepath.Join(s.options.FlowsDir, name+".yaml")}
}

func (s *Service) parse(t target, source string) (d draft, err error) {
	d.target = t
	if d.config, err = s.currentConfig(); err != nil {
		return d, err
	}
	if d.flows, d.warnings = schema.Parse(t.path, []byte(source), s.loadOptions(d.config)); d.warnings.HasErrors() {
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
	entry := d.describe()
	entry.File = ""
	return entry, nil
}

// describe warns of what would stop a run, since the run may be given it.
func (d draft) describe() Entry {
	entry := entryOf(d.target, d.flows)
	for _, problem := range slices.Concat(d.warnings, withEnvAdvice(runner.Check(d.flows, d.config.Runner))) {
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
