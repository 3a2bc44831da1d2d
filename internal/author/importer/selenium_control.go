package importer

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// block is an open if or loop.
type block struct {
	at *node
	// taken is the condition of the current branch, and untaken those under which no branch so far has run.
	taken   string
	untaken []string
	frames  []any
}

// branch returns the condition under which the current command runs, or "" if it always does.
func (t *test) branch() string {
	if len(t.blocks) == 0 {
		return ""
	}
	return t.blocks[len(t.blocks)-1].taken
}

func (t *test) control() bool {
	switch t.command {
	case "run":
		t.run()
	case "if":
		b := block{at: t.at, frames: t.frames}
		if outer := t.branch(); outer != "" {
			b.untaken = []string{outer}
		}
		t.blocks = append(t.blocks, t.decide(b))
	case "while", "times", "forEach", "do":
		t.refuse("a flow has no loops (%s)", t.command)
		t.blocks = append(t.blocks, block{at: t.at, taken: t.branch(), frames: t.frames})
	case "elseIf", "else", "end", "repeatIf":
		t.endBranch()
	default:
		return false
	}
	return true
}

// decide saves a branch's condition in a var, since the branch's own steps may change its answer.
func (t *test) decide(b block) block {
	t.conditions++
	name := fmt.Sprint("branch_", t.conditions)
	code := "Boolean(" + strings.TrimRight(t.script(t.target), "; \n") + ")"
	t.add(inFrames(keys{"do": "eval", "code": strings.Join(append(slices.Clone(b.untaken), code), " && "), "save_as": name}, t.frames))
	b.taken, b.untaken = "vars."+name, append(b.untaken, "!vars."+name)
	return b
}

func (t *test) endBranch() {
	last := len(t.blocks) - 1
	if last < 0 {
		t.refuse("%s belongs to no if or loop", t.command)
		return
	}
	b := t.blocks[last]
	if len(b.frames)+len(t.frames) > 0 && !reflect.DeepEqual(b.frames, t.frames) {
		t.refuse("which frame is selected depends on a condition")
	}
	switch t.command {
	case "elseIf":
		t.blocks[last] = t.decide(b)
	case "else":
		t.blocks[last].taken, t.blocks[last].untaken = strings.Join(b.untaken, " && "), []string{"false"}
	case "repeatIf":
		t.refuse("a flow has no loops (repeatIf)")
		fallthrough
	default:
		t.blocks = t.blocks[:last]
	}
}
