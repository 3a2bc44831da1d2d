package dsl

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

var (
	labelOperators = regexp.MustCompile(`[&|!,()/]|^:|:$`)
	configFileName = regexp.MustCompile(`^flowctl\.ya?ml$`)
)

// DescribeFlows adds a spec for each flow or data row in some files, folders or globs (** included). browser is
// called as each spec runs. Tags become labels, lock becomes Serial and retries becomes FlakeAttempts.
// A pattern that matches no flow, or a file with an error, becomes a spec that fails.
func DescribeFlows(browser func() *Browser, patterns ...string) bool {
	ginkgo.GinkgoHelper()
	here := types.NewCodeLocation(0)
	return ginkgo.Describe("flows", here, func() {
		flows, problems := loadFlows(patterns)
		if browser == nil {
			problems = append(problems, "DescribeFlows needs a function that returns the browser")
			flows = nil
		}
		if len(problems) > 0 {
			// It carries every label, so that a filter that runs any flow cannot hide that others are broken.
			var labels ginkgo.Labels
			for _, flow := range flows {
				labels = append(labels, labelsOf(flow)...)
			}
			ginkgo.It("are valid: "+strings.Join(patterns, ", "), here, labels, func() {
				ginkgo.Fail(printable(strings.Join(problems, "\n")))
			})
		}
		for _, flow := range flows {
			for _, row := range runner.RowsOf(flow) {
				name := flow.File + ": " + flow.Name
				if row > 0 {
					name += fmt.Sprintf(" (row %d)", row)
				}
				ginkgo.It(name, decoratorsOf(flow), func() { browser().runDescribed(flow, row) })
			}
		}
	})
}

// runDescribed loads the flow again if there are defaults, since the specs are made before the project is known.
func (b *Browser) runDescribed(flow *schema.Flow, row int) {
	if b.isLaunched() && b.site != nil {
		flows, problems := schema.Load([]string{flow.File}, schema.LoadOptions{Defaults: []schema.Defaults{b.site.defaults}})
		i := slices.IndexFunc(flows, func(other *schema.Flow) bool { return other.Line == flow.Line })
		if problems.HasErrors() || i < 0 {
			failIn(b.host, cmp.Or(explain(problems), flow.File+" has changed since the suite began"))
		}
		if flow = flows[i]; b.site.runsAround(flow) {
			b.host.skip("it is a setup or teardown flow of the project")
		}
	}
	b.runTest(flow, row, nil, false)
}

// namedLocators returns those of the flowctl.yaml that a flow lies under, without which it would not load.
func namedLocators(file string) schema.Defaults {
	config, err := project.Load(filepath.Dir(file), project.Overrides{})
	if err != nil {
		return schema.Defaults{}
	}
	return onlyLocators(config.Defaults)
}

func loadFlows(patterns []string) (flows []*schema.Flow, problems []string) {
	var files []string
	for _, pattern := range patterns {
		found, err := flowFiles(pattern)
		if err != nil {
			problems = append(problems, err.Error())
		}
		for _, file := range found {
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	var options schema.LoadOptions
	if len(files) > 0 {
		options.Defaults = []schema.Defaults{namedLocators(files[0])}
	}
	flows, diagnostics := schema.Load(files, options)
	if diagnostics.HasErrors() {
		problems = append(problems, explain(diagnostics))
	}
	flows = slices.DeleteFunc(flows, func(flow *schema.Flow) bool { return flow.Library })
	if len(flows) == 0 && len(problems) == 0 {
		problems = append(problems, "there is no flow to run")
	}
	return flows, problems
}

func flowFiles(pattern string) ([]string, error) {
	var matches []string
	var err error
	switch info, missing := os.Stat(pattern); {
	case missing != nil:
		matches, err = doublestar.FilepathGlob(pattern, doublestar.WithFilesOnly(), doublestar.WithFailOnIOErrors())
	case info.IsDir():
		matches, err = doublestar.Glob(os.DirFS(pattern), "**", doublestar.WithFilesOnly(), doublestar.WithFailOnIOErrors())
		matches = slices.DeleteFunc(matches, func(match string) bool {
			return strings.Contains("/"+match, "/.") || strings.Contains("/"+match, "/node_modules/")
		})
		for i, match := range matches {
			matches[i] = filepath.Join(pattern, match)
		}
	default:
		return []string{filepath.Clean(pattern)}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pattern, err)
	}
	matches = slices.DeleteFunc(matches, func(match string) bool {
		return !fileio.IsYAML(match) || configFileName.MatchString(filepath.Base(match))
	})
	if len(matches) == 0 {
		return nil, fmt.Errorf("%s: no flow file matches", pattern)
	}
	slices.Sort(matches)
	return matches, nil
}

func labelsOf(flow *schema.Flow) ginkgo.Labels {
	var labels ginkgo.Labels
	for _, tag := range flow.Tags {
		// Ginkgo ends the process over a label that its filters could not spell.
		labels = append(labels, labelOperators.ReplaceAllString(strings.TrimSpace(tag), "-"))
	}
	return labels
}

func decoratorsOf(flow *schema.Flow) []any {
	place := types.CodeLocation{FileName: filepath.Join(flow.Dir, path.Base(flow.File)), LineNumber: flow.Line}
	decorators := []any{place, labelsOf(flow)}
	if hasLocks(flow) {
		decorators = append(decorators, ginkgo.Serial)
	}
	if flow.Retries != nil {
		decorators = append(decorators, ginkgo.FlakeAttempts(*flow.Retries+1))
	}
	return decorators
}
