package runner

import (
	"context"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/yamldoc/aria"
)

const defaultSnapshotText = 6000

// snapshot writes an accessibility tree as the template that would match it.
func (s *stepRun) snapshot(ctx context.Context) (any, *failure) {
	args := s.args.forSnapshot()
	result, f := s.perform(ctx, s.action(s.args))
	if f != nil || args.Format.value != "aria" {
		return result, f
	}
	fields, _ := result.(map[string]any)
	var tree aria.Tree
	if jsonvalue.Unmarshal([]byte(keys(fields).text("tree")), &tree) != nil {
		return nil, failf("the browser sent no accessibility tree; its extension may be of an earlier version")
	}
	mask := s.scope.secrets.maskerFor(nil)
	template := aria.Write(tree, func(text string) bool { return mask(text) != text })
	if cut := clip(template, int(args.TextMax.or(defaultSnapshotText))); cut != template {
		template = cut[:strings.LastIndex(cut, "\n")+1] + "# The rest was cut: give a locator, or raise text_max.\n"
	}
	delete(fields, "tree")
	fields["aria"] = template
	return fields, nil
}
