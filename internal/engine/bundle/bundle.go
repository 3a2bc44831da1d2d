// Package bundle joins JavaScript modules into one classic script. A content script cannot be a module,
// and a browser loads each file through its main process, so it starts much sooner with two than with a hundred.
package bundle

import (
	"fmt"
	"iter"
	"maps"
	"path"
	"regexp"
	"strings"
)

// Scope says where a script keeps its modules.
type Scope string

const (
	// Private modules are the script's own.
	Private Scope = "{}"
	// Shared modules are there for later scripts in the same world. One that is there already does not run again.
	Shared Scope = "globalThis[Symbol.for('flowctl.modules')] ??= {}"
)

// A module yields its exports, and then takes those of modules that were waiting for it. Using one sooner is an error.
const prelude = `(() => {
'use strict';
const linked = %s;
const waiting = [];
const link = (name, module) => { if (!linked[name]) { const run = module(); linked[name] = run.next().value; waiting.push(run); } };
const closeCycles = () => { for (const run of waiting.splice(0)) run.next(); };
`

// Modules use only these forms, each on one line. Any other is an error.
var (
	importLine = regexp.MustCompile(`^import (?:(\{[\w, ]+\}) from |\* as (\w+) from )?'(\.[^']+)';`)
	exportLine = regexp.MustCompile(`^export (?:async function|function|class|const) (\w+)`)
	exportAs   = regexp.MustCompile(`^export \{ (\w+) as (\w+) \};`)
	exportFrom = regexp.MustCompile(`^export \{ (\w+(?:, \w+)*) \} from '(\.[^']+)';`)
)

// Linker joins modules, each of them once.
type Linker struct {
	// Files holds the sources by path.
	Files map[string]string
	// done is false for a module that is being linked.
	done map[string]bool
	// awaited holds the unfinished modules that finished ones import.
	awaited map[string]bool
}

// Link returns a script of a module and those that it imports.
func (l *Linker) Link(entry string, scope Scope) (string, error) {
	l.done = map[string]bool{}
	return l.link(entry, scope)
}

// Extend returns a script to run after that of Link, with the Shared scope, and so leaves its modules out.
func (l *Linker) Extend(entry string) (string, error) {
	return (&Linker{Files: l.Files, done: maps.Clone(l.done)}).link(entry, Shared)
}

func (l *Linker) link(entry string, scope Scope) (string, error) {
	var script strings.Builder
	fmt.Fprintf(&script, prelude, scope)
	l.awaited = map[string]bool{}
	err := l.add(&script, entry)
	return script.String() + "})();\n", err
}

// add writes a module after those that it imports, unless it has been begun.
func (l *Linker) add(script *strings.Builder, name string) error {
	if _, began := l.done[name]; began {
		return nil
	}
	source, exists := l.Files[name]
	if !exists {
		return fmt.Errorf("%s does not exist", name)
	}
	l.done[name] = false
	var body, late strings.Builder
	var exported []string
	for line := range withoutJSDoc(source) {
		if !strings.HasPrefix(line, "import ") && !strings.HasPrefix(line, "export ") {
			body.WriteString(line)
		} else if found := exportLine.FindStringSubmatch(line); found != nil {
			exported = append(exported, found[1])
			body.WriteString(strings.TrimPrefix(line, "export "))
		} else if found := exportAs.FindStringSubmatch(line); found != nil {
			exported = append(exported, found[2]+": "+found[1])
		} else if found := exportFrom.FindStringSubmatch(line); found != nil {
			imported := path.Join(path.Dir(name), found[2])
			if err := l.add(script, imported); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			if !l.done[imported] {
				return fmt.Errorf("%s: cannot export from %s, which imports it", name, imported)
			}
			for export := range strings.SplitSeq(found[1], ", ") {
				exported = append(exported, fmt.Sprintf("%s: linked[%q].%[1]s", export, imported))
			}
		} else if found := importLine.FindStringSubmatch(line); found != nil {
			imported, into := path.Join(path.Dir(name), found[3]), &body
			if err := l.add(script, imported); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			if !l.done[imported] {
				l.awaited[imported], into = true, &late
			}
			if names := strings.ReplaceAll(found[1], " as ", ": ") + found[2]; names != "" {
				fmt.Fprintf(into, "const %s = linked[%q];\n", names, imported)
			}
		} else {
			return fmt.Errorf("%s: cannot link %q", name, line)
		}
	}
	l.done[name] = true
	fmt.Fprintf(script, "link(%q, (function* () {\n%s\nyield { %s };\n%s}));\n", name, body.String(), strings.Join(exported, ", "), late.String())
	if delete(l.awaited, name); len(l.awaited) == 0 {
		script.WriteString("closeCycles();\n")
	}
	return nil
}

// withoutJSDoc leaves out the JSDoc comments that start a line. They are a fifth of what every document would be sent.
func withoutJSDoc(source string) iter.Seq[string] {
	return func(yield func(string) bool) {
		inside := false
		for line := range strings.Lines(source) {
			if inside || strings.HasPrefix(strings.TrimLeft(line, " "), "/**") {
				_, rest, ends := strings.Cut(line, "*/")
				line, inside = strings.TrimLeft(rest, " \n"), !ends
			}
			if !yield(line) {
				return
			}
		}
	}
}
