package e2e

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// script is a flow with the x- keys that say what it needs and how it must end.
type script struct {
	name          string
	flow          *schema.Flow
	Page          string            `yaml:"x-page"`
	Files         map[string]string `yaml:"x-files"`
	Undone        bool              `yaml:"x-undone"`
	UndoneInShell bool              `yaml:"x-undone-in-shell"`
	Steps         []outcome         `yaml:"steps"`
	Teardown      []outcome         `yaml:"teardown"`
}

type outcome struct {
	Fails   string `yaml:"x-fails"`
	Warns   string `yaml:"x-warns"`
	Skipped bool   `yaml:"x-skipped"`
	// Firefox takes the place of the rest there.
	Firefox *outcome `yaml:"x-firefox"`
}

// loadScripts reads the flows below a folder, but for those in the folders named in except.
func loadScripts(t *testing.T, folder string, except ...string) []script {
	t.Helper()
	var scripts []script
	err := filepath.WalkDir(folder, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(except, entry.Name()):
			return fs.SkipDir
		case filepath.Ext(file) == ".yaml":
			scripts = append(scripts, loadFile(t, file)...)
		}
		return nil
	})
	if err != nil || len(scripts) == 0 {
		t.Fatalf("no flows in %s: %v", folder, err)
	}
	return scripts
}

func loadFile(t *testing.T, file string) []script {
	t.Helper()
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	flows, problems := schema.Parse(file, source, schema.LoadOptions{})
	if problems.HasErrors() {
		t.Error(problems.Render())
		return nil
	}
	stem := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(file), "testdata/"), ".yaml")
	documents := yaml.NewDecoder(bytes.NewReader(source))
	var scripts []script
	for _, flow := range flows {
		s := script{name: stem + "/" + flow.Name, flow: flow, Files: map[string]string{}}
		if err := documents.Decode(&s); err != nil {
			t.Fatalf("%s: %v", s.name, err)
		}
		s.Files["page"] = s.Page
		if !flow.Library {
			scripts = append(scripts, s)
		}
	}
	if err := documents.Decode(new(any)); !errors.Is(err, io.EOF) {
		t.Fatalf("%s has a document that is no flow", file)
	}
	return scripts
}

// scriptsFor returns the scripts that are for an engine, with the outcomes that they have there.
func scriptsFor(engine string, scripts []script) (kept []script) {
	for _, s := range scripts {
		if len(s.flow.Browsers) > 0 && !slices.Contains(s.flow.Browsers, engine) {
			continue
		}
		s.Steps, s.Teardown = slices.Clone(s.Steps), slices.Clone(s.Teardown)
		for _, outcomes := range [][]outcome{s.Steps, s.Teardown} {
			for i, o := range outcomes {
				if o.Firefox != nil && engine == "firefox" {
					outcomes[i] = *o.Firefox
				}
			}
		}
		kept = append(kept, s)
	}
	return kept
}

func (s script) mustFail() bool {
	return slices.ContainsFunc(slices.Concat(s.Steps, s.Teardown), func(o outcome) bool { return o.Fails != "" })
}

// judge compares what each step did with what it declares.
func (s script) judge(t *testing.T, result runner.FlowResult) {
	t.Helper()
	declared := map[string]outcome{}
	outcomes := slices.Concat(s.Steps, s.Teardown)
	for i, step := range slices.Concat(s.flow.Steps, s.flow.Teardown) {
		declared[step.ID] = outcomes[i]
	}
	for _, step := range result.Steps {
		declared[step.ID].judge(t, s.flow.File, step)
	}
	if want := len(outcomes) * max(len(s.flow.Rows), 1); len(result.Steps) != want {
		t.Errorf("%d of %d steps ran. %s", len(result.Steps), want, result.Reason)
	}
	if result.OK == s.mustFail() {
		t.Errorf("the flow is %s. %s", result.Status, result.Reason)
	}
}

// quotedSource would let a regex match itself, or the locator that the error is meant to name.
var quotedSource = regexp.MustCompile(`(?m)^ *\d* \|.*$`)

func (o outcome) judge(t *testing.T, file string, step runner.StepResult) {
	t.Helper()
	matches := func(pattern, text string) bool { return regexp.MustCompile("(?s)" + pattern).MatchString(text) }
	switch {
	case o.Fails == "" && !step.OK:
		t.Error(step.Error)
	case o.Fails != "" && step.OK:
		t.Errorf("%s:%d: FALSE PASS: the step must fail with %q", file, step.Line, o.Fails)
	case o.Fails != "" && !matches(o.Fails, quotedSource.ReplaceAllString(step.Error, "")):
		t.Errorf("the error does not match %q:\n%s", o.Fails, step.Error)
	case o.Skipped != step.Skipped:
		t.Errorf("%s:%d: skipped is %t", file, step.Line, step.Skipped)
	}
	// Every native drag has this one in Firefox, so only a few steps declare it.
	isMimicked := func(warning string) bool {
		return o.Warns == "" && strings.HasPrefix(warning, "Firefox cannot be given a real native drag")
	}
	if warnings := strings.Join(slices.DeleteFunc(step.Warnings, isMimicked), "\n"); (o.Warns == "") != (warnings == "") || !matches(o.Warns, warnings) {
		t.Errorf("%s:%d: the warnings are %q, want %q", file, step.Line, warnings, o.Warns)
	}
}
