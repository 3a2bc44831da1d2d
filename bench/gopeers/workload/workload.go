// Package workload reads the flows that the benchmark generates, so that every Go contender gets the same work.
package workload

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"gopkg.in/yaml.v3"
)

const (
	// DirVariable names the project's folder for a contender that runs somewhere else.
	DirVariable = "BENCH_PROJECT"
	// BrowserVariable names the browser.
	BrowserVariable = "BENCH_BROWSER"
	Report          = "junit.xml"
)

type Project struct {
	BaseURL string `yaml:"base_url"`
	Workers int
	Tests   []Test `yaml:"-"`
}

type Test struct {
	Flow  string
	Steps []Step
}

type Locator struct{ Role, Name, Label string }

// Step is an action, or with no Do an expectation.
type Step struct {
	Do                    string
	Locator               `yaml:",inline"`
	URL, Text, Key, Value string
	Expect                struct {
		Element Locator
		TextIs  *string `yaml:"text_is"`
		Count   *int
	}
}

// Settings reads a project without its tests.
func Settings(dir string) (Project, error) {
	var project Project
	err := read(filepath.Join(dir, "flowctl.yaml"), &project)
	return project, err
}

func Load(dir string) (Project, error) {
	project, err := Settings(dir)
	paths, globErr := filepath.Glob(filepath.Join(dir, "flows", "*.yaml"))
	project.Tests = make([]Test, len(paths))
	for i, path := range paths {
		err = errors.Join(err, read(path, &project.Tests[i]))
	}
	return project, errors.Join(err, globErr)
}

// read refuses unknown keys: passing over one would spare a contender some work.
func read(path string, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
