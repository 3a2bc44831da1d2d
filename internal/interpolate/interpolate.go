// Package interpolate finds and expands ${vars.x}, ${env.X} and ${run.x} in text.
package interpolate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// Lookup returns the value of a root name such as "vars.x".
type Lookup = func(name string) (any, bool)

// Reference is one ${...} in a text.
type Reference struct {
	// Scope is "vars", "env" or "run", and Path what follows its dot.
	Scope, Path string
	// Start and End are byte offsets in the text.
	Start, End int
}

func (r Reference) String() string { return "${" + r.Scope + "." + r.Path + "}" }

// Roots returns the names that the reference may start with, longest first: a column of a data file
// can have a dot in its own name.
func (r Reference) Roots() []string {
	roots := []string{r.Path}
	for path := r.Path; r.Scope == "vars"; {
		dot := strings.LastIndexByte(path, '.')
		if dot < 0 {
			break
		}
		path = path[:dot]
		roots = append(roots, path)
	}
	return roots
}

// Find returns the references in text, in order.
func Find(text string) []Reference {
	var found []Reference
	for offset := 0; ; {
		i := strings.Index(text[offset:], "${")
		if i < 0 {
			return found
		}
		start := offset + i
		offset = start + 2
		if start > 0 && text[start-1] == '$' {
			continue
		}
		length := strings.IndexFunc(text[offset:], func(r rune) bool { return !isNamePart(r) })
		if length < 0 || text[offset+length] != '}' {
			continue
		}
		scope, path, _ := strings.Cut(text[offset:offset+length], ".")
		if (scope == "vars" || scope == "env" || scope == "run") && isPath(path) {
			offset += length + 1
			found = append(found, Reference{scope, path, start, offset})
		}
	}
}

func isNamePart(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune("_-. ", r)
}

// isPath admits "first name" and "e-mail", but not the JavaScript "a - 1".
func isPath(path string) bool {
	return path != "" && path == strings.TrimSpace(path) && !strings.Contains(path, " -") && !strings.Contains(path, "- ")
}

// Whole returns the reference if text is one reference and nothing else.
func Whole(text string) (Reference, bool) {
	if found := Find(text); len(found) == 1 && found[0].Start == 0 && found[0].End == len(text) {
		return found[0], true
	}
	return Reference{}, false
}

// Error is a reference with no value.
type Error struct {
	Reference Reference
	// Reason is empty when the root name itself is undefined.
	Reason string
}

func (e *Error) Error() string {
	if e.Reason == "" {
		return e.Reference.String() + " is not defined"
	}
	return e.Reference.String() + " is not defined: " + e.Reason
}

// Fix says how to define the name.
func (e *Error) Fix() string {
	switch {
	case e.Reason != "":
		return ""
	case e.Reference.Scope == "env":
		return "set " + e.Reference.Path + " in the environment or in the file given to --env-file"
	case e.Reference.Scope == "run":
		return "use run.worker, run.id, run.project or run.browser"
	}
	roots := e.Reference.Roots()
	return fmt.Sprintf("add it to vars, pass --var %s=VALUE, or save it in an earlier step with save_as", roots[len(roots)-1])
}

// Value returns what the reference stands for. Its error is an *Error.
func (r Reference) Value(lookup Lookup) (any, error) {
	if lookup == nil {
		return nil, &Error{Reference: r}
	}
	for _, root := range r.Roots() {
		value, ok := lookup(r.Scope + "." + root)
		if !ok {
			continue
		}
		reached := r.Scope + "." + root
		for _, key := range strings.Split(r.Path[len(root):], ".")[1:] {
			var lack string
			if value, lack = child(value, key); lack != "" {
				return nil, &Error{r, reached + " " + lack}
			}
			reached += "." + key
		}
		return value, nil
	}
	return nil, &Error{Reference: r}
}

// child returns a part of value, or says why there is none.
func child(value any, key string) (part any, lack string) {
	switch v := jsonvalue.Plain(value).(type) {
	case map[string]any:
		if part, ok := v[key]; ok {
			return part, ""
		}
		lack = fmt.Sprintf("has no key %q", key)
		if near := diag.Nearest(key, slices.Collect(maps.Keys(v))); near != "" {
			lack += fmt.Sprintf(" (it has %q)", near)
		}
		return nil, lack
	case []any:
		if key == "length" {
			return float64(len(v)), ""
		}
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(v) {
			return v[i], ""
		}
		return nil, fmt.Sprintf("is a list of %d, counted from 0", len(v))
	case nil:
		return nil, "is null"
	}
	return nil, "is not a map or a list"
}
