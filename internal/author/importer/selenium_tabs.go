package importer

import (
	"slices"
	"strconv"
	"strings"
)

// windows follows Selenium's window handles, which a flow knows as positions among the open tabs.
type windows struct {
	// open and current hold serial numbers, and handles maps a variable to one.
	open            []int
	current, opened int
	handles         map[string]int
	// opener is the last command that opened one; it may have become several steps.
	opener *node
}

func newWindows() windows { return windows{open: []int{0}, handles: map[string]int{}} }

func (t *test) noteOpenedWindow() {
	name := t.at.text("windowHandleName")
	if !t.at.flag("opensWindow") || t.windows.opener == t.at {
		return
	}
	t.requireUnconditional()
	w := &t.windows
	w.opened++
	w.open, w.handles[name], w.opener = append(w.open, w.opened), w.opened, t.at
}

func (t *test) requireUnconditional() {
	if len(t.blocks) > 0 {
		t.refuse("which windows there are depends on a condition")
	}
}

func (t *test) window() bool {
	w := &t.windows
	switch t.command {
	case "selectFrame":
		t.selectFrame()
	case "storeWindowHandle":
		t.requireUnconditional()
		w.handles[t.target] = w.current
	case "selectWindow":
		t.requireUnconditional()
		serial, known := w.handles[strings.TrimSuffix(strings.TrimPrefix(t.target, "handle=${"), "}")]
		index := slices.Index(w.open, serial)
		if !known || index < 0 {
			t.refuse("selectWindow %q names no window that this test opened or stored", t.target)
			break
		}
		w.current, t.frames = serial, nil
		t.emit(keys{"do": "tab_activate", "index": index})
	case "close":
		t.requireUnconditional()
		w.open, t.frames = slices.DeleteFunc(w.open, func(serial int) bool { return serial == w.current }), nil
		t.emit(keys{"do": "tab_close"})
	default:
		return false
	}
	return true
}

func (t *test) selectFrame() {
	outer := t.frames
	number, isIndex := strings.CutPrefix(t.target, "index=")
	switch index, err := strconv.Atoi(number); {
	case t.target == "relative=top":
		t.frames = nil
	case t.target == "relative=parent":
		t.frames = outer[:max(len(outer)-1, 0)]
	case isIndex && err == nil && index >= 0:
		t.frames = slices.Concat(outer, []any{frameAt(index)})
	default:
		t.frames = nil // The list itself says that this frame is inside the others.
		frame := t.locate(t.target).first
		t.frames = slices.Concat(outer, []any{short(frame)})
	}
}
