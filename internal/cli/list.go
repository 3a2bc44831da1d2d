package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/project"
	"github.com/flowctl/flowctl/runner"
)

func (a *app) list(p *project.Project, paths []string, loadErr error) error {
	if loadErr != nil {
		return loadErr
	}
	plan, err := p.Plan(paths...)
	if err != nil {
		return err
	}
	a.warnOfEmptyProjects(plan)
	entries := plan.Entries()
	for _, entry := range entries {
		say(a.stdout, "%s", diag.Harmless(listLine(entry)))
	}
	say(a.stdout, "%s to run", diag.Plural(countRunnable(entries), "test"))
	return nil
}

func listLine(entry runner.Entry) string {
	flow := entry.Flow
	var notes []string
	if len(entry.Rows) == len(flow.Rows) || flow.Skip && len(flow.Rows) > 0 {
		notes = append(notes, diag.Plural(len(flow.Rows), "row"))
	} else if len(flow.Rows) > 0 {
		var rows []string
		for _, row := range entry.Rows {
			rows = append(rows, strconv.Itoa(row))
		}
		notes = append(notes, "rows: "+strings.Join(rows, ", "))
	}
	if entry.Name.Repeat > 0 {
		notes = append(notes, "repeat "+strconv.Itoa(entry.Name.Repeat))
	}
	if len(flow.Tags) > 0 {
		notes = append(notes, "tags: "+strings.Join(flow.Tags, ", "))
	}
	if flow.Skip {
		notes = append(notes, "skipped")
	}
	line := fmt.Sprintf("%s:%d %s", flow.File, flow.Line, results.Title(entry.Name))
	if len(notes) > 0 {
		line += " (" + strings.Join(notes, "; ") + ")"
	}
	return line
}

func countRunnable(entries []runner.Entry) (tests int) {
	for _, entry := range entries {
		if !entry.Flow.Skip {
			tests += len(entry.Rows)
		}
	}
	return tests
}

// warnOfEmptyProjects keeps a misspelt tag from passing for a project that passed.
func (a *app) warnOfEmptyProjects(plan *project.Plan) {
	for _, p := range plan.Projects {
		if len(p.Flows) == 0 {
			a.warn(fmt.Errorf("the project %q runs no test: the filters select none", p.Name))
		}
	}
}
