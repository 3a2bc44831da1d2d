package runner

import (
	"os"
	"slices"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

// requireCapabilities takes the reply to configure, and refuses the first step that is sure to need what the browser lacks.
// The browser refuses any other when it gets there.
func requireCapabilities(steps []*schema.Step, configured wire.Reply) *failure {
	var driver struct {
		Lacks   []string
		Missing string
	}
	if jsonvalue.Unmarshal(configured.Data, &driver) != nil || len(driver.Lacks) == 0 {
		return nil
	}
	for _, step := range steps {
		if step.Has("if") {
			continue
		}
		for _, need := range wire.Needs {
			if what, path := neededBy(step, need); what != "" && slices.Contains(driver.Lacks, need.Capability) {
				f := failf("%s needs %s", what, driver.Missing)
				f.place = step.Position(path...)
				return f
			}
		}
		inside := step.Steps
		if sub := step.Subflow; sub != nil && !sub.Skip {
			inside = slices.Concat(sub.Steps, sub.Teardown)
		}
		if f := requireCapabilities(inside, configured); f != nil {
			return f
		}
	}
	return nil
}

// neededBy names what in a step has the need, if anything does, and gives its place.
func neededBy(step *schema.Step, need wire.Need) (what string, path []string) {
	// What cannot be expanded yet is left out.
	args, _ := step.Args(nil)
	checks, _ := step.Expect(nil)
	switch {
	case need.Action == "expect" && usesKey(checks, need.Key):
		return "expecting a " + need.Key, []string{"expect", "0", need.Key}
	case need.Action != step.Do || need.Action == "expect":
	case need.Key == "":
		return step.Do, []string{"do"}
	case need.Value == "folder":
		if slices.ContainsFunc(keys(args).forUpload().Files.value, isFolder) {
			return "a folder in " + need.Key, []string{need.Key}
		}
	case keys(args).has(need.Key) && (need.Value == "" || keys(args).text(need.Key) == need.Value):
		return need.Key + ": " + keys(args).text(need.Key), []string{need.Key}
	}
	return "", nil
}

func isFolder(file any) bool {
	path, _ := file.(string)
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
