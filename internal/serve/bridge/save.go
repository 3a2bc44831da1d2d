package bridge

import (
	"cmp"
	"errors"
	"net/http"
	"os"
	"slices"

	"github.com/flowctl/flowctl/internal/fileio"
)

// Save checks a text and writes it to the library. Without a name it takes that of the flow.
// The text is written as it is, unless that would drop other flows of its file.
func (s *Service) Save(name, source string) (Entry, error) {
	if source == "" {
		return Entry{}, badInput("yaml is missing or empty")
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	name = cmp.Or(name, declaredName(source))
	t, err := s.resolve(name)
	isNew := err != nil
	if isNew {
		t = s.placeOf(name)
	}
	change := revision{text: source}
	if !isNew {
		if change, err = revise(t, source); err != nil {
			return Entry{}, err
		}
	}
	d, err := s.parse(t, change.text)
	if err != nil {
		return Entry{}, err
	}
	if isNew {
		if err := checkNewName(name); err != nil {
			return Entry{}, err
		}
	}
	if err := s.write(t.path, change.text); err != nil {
		return Entry{}, err
	}
	entry := d.describe()
	entry.Kept, entry.Replaced = change.kept, change.replaces
	return entry, nil
}

func checkNewName(name string) error {
	switch name {
	case "":
		return badInput("the flow has no name: add flow: NAME to it, or give name")
	case "flowctl":
		return badInput("flowctl.yaml is the config's name: choose another")
	}
	return checkName(name)
}

// A revision is the new text of a file.
type revision struct {
	text     string
	kept     []string
	replaces bool
}

func revise(t target, source string) (revision, error) {
	old, err := readSource(t.path)
	if _, undecodable := errors.AsType[refusal](err); err != nil && !undecodable {
		return revision{}, err
	}
	file, given := splitFile(t.path, old), splitFile(t.path, source)
	oldNames, newNames := flowNames(file), flowNames(given)
	whole := revision{text: source, replaces: old != source}
	switch {
	case t.flow != "" && countWritten(given) == 1 && parses(t.path, old):
		// It takes that flow's place, whatever it calls itself. It may use the file's anchors, and so not parse alone.
		given, newNames = []document{{source, t.flow}}, []string{t.flow}
	case len(newNames) == 0 || !parses(t.path, source):
		return whole, nil // The loader refuses it.
	case !parses(t.path, old) && countWritten(file) > max(countWritten(given), 1):
		return revision{}, refuse(http.StatusConflict, "%s has several flows and does not parse, so this text could drop some: save the whole file", fileio.Shown(t.path))
	case !parses(t.path, old) || len(oldNames) < 2:
		return whole, nil
	}
	kept := slices.DeleteFunc(slices.Clone(oldNames), func(name string) bool { return slices.Contains(newNames, name) })
	if len(kept) == 0 {
		return whole, nil
	}
	text := joinDocuments(putFlows(file, given))
	return revision{text, kept, len(kept) < len(oldNames) && text != old}, nil
}

// Delete removes a file of the library, or one flow from a file that has several.
func (s *Service) Delete(name string) error {
	s.saving.Lock()
	defer s.saving.Unlock()
	t, err := s.resolve(name)
	if err != nil {
		return err
	}
	if t.flow == "" {
		return os.Remove(t.path)
	}
	source, err := readSource(t.path)
	if err != nil {
		return err
	}
	return s.write(t.path, joinDocuments(slices.DeleteFunc(splitFile(t.path, source), func(d document) bool { return d.flow == t.flow })))
}

func (s *Service) write(path, content string) error {
	if err := s.allowFile(path); err != nil {
		return refuse(http.StatusForbidden, "cannot write %s: %w", fileio.Shown(path), err)
	}
	return fileio.Write(path, []byte(content))
}
