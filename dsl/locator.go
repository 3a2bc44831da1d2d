package dsl

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

var (
	errNilLocator = errors.New("a locator is nil")
	errUnbound    = errors.New("the locator belongs to no page: start it from one, or pass it to Page.Find")
	errBound      = errors.New("the locator already belongs to a page, so it cannot be given to Find")
	errElsewhere  = errors.New("locators of different pages or frames cannot be combined")
)

// Locator says how to find elements. It looks anew at each use, and never changes: every method that
// narrows it returns another. Role, Label, CSS and the rest look inside its matches.
//
// An action needs exactly one match, after preferring visible and whole-text ones.
type Locator struct{ finder }

// A locator's own keys are the parent of what is found from it.
func newLocator(page *Page, frames []any, own keys, err error) *Locator {
	return &Locator{finder{page: page, frames: frames, parent: own, err: err}}
}

func (l *Locator) broken(err error) *Locator {
	return newLocator(l.page, l.frames, l.parent, cmp.Or(l.err, err))
}

// with refuses what one map of keys cannot say, since dropping or reordering a key would find the wrong element.
func (l *Locator) with(key string, value any) *Locator {
	if earlier, taken := l.parent[key]; taken && !reflect.DeepEqual(earlier, value) {
		return l.broken(fmt.Errorf("a locator can have only one %s", key))
	}
	return l.replace(key, value)
}

func (l *Locator) replace(key string, value any) *Locator {
	if _, picked := l.parent["nth"]; picked {
		return l.broken(errors.New("nothing can narrow a locator after Nth, First or Last: call that last"))
	}
	return newLocator(l.page, l.frames, jsonvalue.Merged(l.parent, keys{key: value}), l.err)
}

// inside puts the outermost part of a locator within a parent.
func inside(own, parent keys) keys {
	if outer, ok := own["within"].(keys); ok {
		parent = inside(outer, parent)
	}
	return jsonvalue.Merged(own, keys{"within": parent})
}

// part returns the keys of a locator that is to be used beside this one.
func (f *finder) part(other *Locator) (keys, error) {
	switch {
	case other == nil:
		return nil, errNilLocator
	case other.page != nil && f.page != nil && other.page != f.page,
		(other.page != nil || len(other.frames) > 0) && !reflect.DeepEqual(other.frames, f.frames):
		return nil, errElsewhere
	}
	return other.parent, other.err
}

func (l *Locator) nest(key string, other *Locator) *Locator {
	part, err := l.part(other)
	if err != nil {
		return l.broken(err)
	}
	return l.with(key, part)
}

// Has keeps the matches that contain a match of another locator.
func (l *Locator) Has(inner *Locator) *Locator { return l.nest("has", inner) }

// HasNot keeps the matches that contain no match of another locator.
func (l *Locator) HasNot(inner *Locator) *Locator { return l.nest("has_not", inner) }

// HasText keeps the matches whose text contains this.
func (l *Locator) HasText(text string) *Locator { return l.with("text", text) }

// Within keeps the matches that lie inside a match of another locator.
func (l *Locator) Within(outer *Locator) *Locator {
	part, err := l.part(outer)
	if err != nil {
		return l.broken(err)
	}
	return l.replace("within", inside(l.parent, part)["within"])
}

// And keeps the matches that another locator finds too.
func (l *Locator) And(other *Locator) *Locator {
	part, err := l.part(other)
	if _, picked := part["nth"]; picked {
		err = errors.New("the locator given to And cannot have Nth, First or Last: call that last")
	}
	if err != nil {
		return l.broken(err)
	}
	for _, key := range slices.Sorted(maps.Keys(part)) {
		l = l.with(key, part[key])
	}
	return l
}

// Exact demands that a name, label, placeholder or text is equal, case included. Otherwise a substring in any case matches.
func (l *Locator) Exact() *Locator { return l.with("exact", true) }

// NameMatches keeps the matches of Role whose accessible name matches a regex.
func (l *Locator) NameMatches(pattern string) *Locator { return l.with("name_matches", pattern) }

// TextMatches keeps the matches whose text matches a regex.
func (l *Locator) TextMatches(pattern string) *Locator { return l.with("text_matches", pattern) }

// Described keeps the matches whose accessible description contains this.
func (l *Locator) Described(text string) *Locator { return l.with("description", text) }

// Visible keeps the matches that are, or are not, visible.
func (l *Locator) Visible(visible bool) *Locator { return l.with("visible", visible) }

func (l *Locator) state(name string, value any) *Locator {
	earlier, _ := l.parent["state"].(keys)
	states := jsonvalue.Merged(keys{name: value}, earlier)
	if states[name] != value {
		return l.broken(fmt.Errorf("a locator can have only one %s", name))
	}
	return l.replace("state", states)
}

// Level keeps the matches of Role that are headings or tree items of this level.
func (l *Locator) Level(level int) *Locator { return l.state("level", level) }

// Checked keeps the matches of Role that are, or are not, checked.
func (l *Locator) Checked(checked bool) *Locator { return l.state("checked", checked) }

// PartlyChecked keeps the matches of Role whose checked state is mixed.
func (l *Locator) PartlyChecked() *Locator { return l.state("checked", "mixed") }

// Disabled keeps the matches of Role that are, or are not, disabled.
func (l *Locator) Disabled(disabled bool) *Locator { return l.state("disabled", disabled) }

// Expanded keeps the matches of Role that are, or are not, expanded.
func (l *Locator) Expanded(expanded bool) *Locator { return l.state("expanded", expanded) }

// Selected keeps the matches of Role that are, or are not, selected.
func (l *Locator) Selected(selected bool) *Locator { return l.state("selected", selected) }

// Pressed keeps the matches of Role that are, or are not, pressed.
func (l *Locator) Pressed(pressed bool) *Locator { return l.state("pressed", pressed) }

// Near picks the match nearest to a point of the page.
func (l *Locator) Near(x, y float64) *Locator { return l.with("x", x).with("y", y) }

// Nth picks among the visible matches, from 0. -1 is the last.
func (l *Locator) Nth(index int) *Locator { return l.replace("nth", index) }

// First is Nth(0).
func (l *Locator) First() *Locator { return l.Nth(0) }

// Last is Nth(-1).
func (l *Locator) Last() *Locator { return l.Nth(-1) }

// Frame returns the document of the iframe that the locator finds.
func (l *Locator) Frame() *Frame {
	return &Frame{finder{page: l.page, frames: append(slices.Clip(l.frames), l.parent), err: l.err}}
}

// spelled returns the locator as a flow has it.
func (l *Locator) spelled() keys {
	if len(l.frames) == 0 {
		return l.parent
	}
	return jsonvalue.Merged(keys{"frame": l.frames}, l.parent)
}

// usable says why the locator cannot be acted on.
func (l *Locator) usable() error {
	switch {
	case l == nil:
		return errNilLocator
	case l.err != nil:
		return l.err
	case l.page == nil:
		return errUnbound
	}
	return nil
}

// resolve returns the keys of a step's second locator. One that belongs to no page is sought in the first's frame.
func (f *finder) resolve(other *Locator) (keys, error) {
	if other == nil || other.page == nil {
		other = (&finder{page: f.page, frames: f.frames}).Find(other)
	}
	if other.page != f.page {
		return nil, errElsewhere
	}
	return other.spelled(), other.err
}

// String returns the locator as it would stand in a flow.
func (l *Locator) String() string {
	if l == nil {
		return "<nil>"
	}
	text, _ := json.Marshal(l.spelled()) // Only a NaN fails, and its step says so.
	return string(text)
}

// GomegaString is String.
func (l *Locator) GomegaString() string { return l.String() }
