// Package importer converts Chrome DevTools Recorder and Selenium IDE files to flows.
package importer

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/flowctl/flowctl/internal/author/flowtext"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/schema"
)

type keys = flowtext.Map

// Result is a converted file.
type Result struct {
	// YAML is one flow file, which the loader accepts.
	YAML           []byte
	Flows, Skipped int
	// Warnings names what was not converted, and the passwords that the environment must now give.
	Warnings diag.List
}

// Convert converts a file of either format, told apart by content. Its error is a diag.List.
func Convert(name string, data []byte) (Result, error) {
	root, err := parseJSON(name, data)
	if err != nil {
		return Result{}, err
	}
	c := &conversion{passwords: map[string]flowtext.Ref{}, names: map[string]bool{}}
	switch {
	case root.has("tests"):
		c.seleniumProject(root)
	case root.has("steps"):
		c.recording(root)
	default:
		root.reject(`this JSON has neither the "steps" of a Chrome DevTools recording nor the "tests" of a Selenium IDE project`,
			"export the recording as JSON, or save the project as a .side file")
	}
	if problems := root.file.problems; len(problems) > 0 {
		return Result{}, problems.Sorted()
	}
	return c.result(name)
}

// conversion is the work on one file.
type conversion struct {
	drafts   []*draft
	warnings diag.List
	// passwords maps each password to the reference that replaces it.
	passwords map[string]flowtext.Ref
	names     map[string]bool
}

// newDraft starts a flow, under a name that no other in the file has.
func (c *conversion) newDraft(source *node, title string) *draft {
	title = cmp.Or(oneLine(title), "untitled")
	name := title
	for n := len(c.drafts) + 1; c.names[name]; n++ {
		name = fmt.Sprintf("%s (%d)", title, n)
	}
	c.names[name] = true
	d := &draft{conversion: c, name: name, at: source, head: keys{"flow": name}}
	c.drafts = append(c.drafts, d)
	return d
}

func (c *conversion) result(name string) (Result, error) {
	result := Result{Flows: len(c.drafts)}
	flows := make([]flowtext.Flow, len(c.drafts))
	for i, d := range c.drafts {
		if flows[i] = d.flow(); d.skipped() {
			result.Skipped++
		}
	}
	flows[0].Comment = "Imported from " + oneLine(filepath.Base(name))
	result.YAML, result.Warnings = flowtext.Marshal(flows...), c.warnings.Sorted()
	if problem := firstError(result.YAML); problem != "" {
		return Result{}, diag.List{{Position: diag.Position{File: name}, Message: "its flows would not load: " + problem}}
	}
	return result, nil
}

// firstError returns what the loader has against a flow file, if anything.
func firstError(source []byte) string {
	_, problems := schema.Parse("imported.yaml", source, schema.LoadOptions{})
	first, _ := errors.AsType[diag.Diagnostic](diag.FirstError(problems))
	return first.Message
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
