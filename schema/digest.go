package schema

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/flowctl/flowctl/internal/yamldoc"
)

// Digests tells what an edit has changed. It returns one text for each step and one for the rest of
// the flow. They cover subflows, logins, rows and the files named, but not comments or layout.
//
// Deprecated: It is only for flowctl itself, and may change.
func (f *Flow) Digests() (rest string, steps []string) {
	d := digests{}
	for _, step := range f.Steps {
		steps = append(steps, d.ofStep(step))
	}
	return d.ofRest(f), steps
}

// digests holds those of whole flows, which may be called many times.
type digests map[*Flow]string

func (d digests) ofFlow(f *Flow) string {
	if f != nil && d[f] == "" {
		hash := sha256.New()
		for _, step := range f.Steps {
			_, _ = fmt.Fprint(hash, d.ofStep(step))
		}
		_, _ = fmt.Fprint(hash, d.ofRest(f))
		d[f] = fmt.Sprintf("%x", hash.Sum(nil))
	}
	return d[f]
}

func (d digests) ofStep(step *Step) string {
	hash := sha256.New()
	spell(hash, step.node, false)
	for _, each := range withInner([]*Step{step}) {
		_, _ = fmt.Fprint(hash, d.ofFlow(each.Subflow))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func (d digests) ofRest(f *Flow) string {
	hash := sha256.New()
	for key, value := range f.node.All() {
		if key != "steps" {
			_, _ = fmt.Fprintf(hash, "%q", key)
			spell(hash, value, false)
		}
	}
	_, _ = fmt.Fprintf(hash, "%q%s", f.Rows, d.ofFlow(f.Auth))
	for _, user := range slices.Sorted(maps.Keys(f.Users)) {
		_, _ = fmt.Fprint(hash, d.ofFlow(f.Users[user]))
	}
	for _, step := range f.Teardown {
		_, _ = fmt.Fprint(hash, d.ofStep(step))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// spell writes a node's value, and the size and time of the files that it names.
func spell(w io.Writer, node *yamldoc.Node, namesFiles bool) {
	_, _ = fmt.Fprintf(w, "%d%q%d", node.Kind, node.Text, len(node.Items))
	if namesFiles && node.Kind == yamldoc.String {
		if info, err := os.Stat(resolve(node, node.Text)); err == nil {
			_, _ = fmt.Fprint(w, info.Size(), info.ModTime().UnixNano())
		}
	}
	for i, item := range node.Items {
		if node.Kind == yamldoc.Map {
			key := node.Keys[i].Text
			_, _ = fmt.Fprintf(w, "%q", key)
			// A subflow's file is covered by what it says.
			namesFiles = (key == "file" || key == "files" || key == "har") && node.Get("do").Scalar() != "flow"
		}
		spell(w, item, namesFiles)
	}
}
