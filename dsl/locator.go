package dsl

import (
	"cmp"
	"encoding/json"
	"errors"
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

// with adds a key. One that the locator has already goes under and, so that both apply.
func (l *Locator) with(key string, value any) *Locator {
	l = l.orBroken()
	if earlier, taken := l.parent[key]; taken && !reflect.DeepEqual(earlier, value) {
		return l.also(l.filter(key, value))
	}
	return l.replace(key, value)
}

// filter returns a locator that keeps what has a key, and finds nothing by itself.
func (l *Locator) filter(key string, value any) keys {
	if role, ok := l.parent["role"]; ok {
		return keys{"role": role, key: value}
	}
	return keys{"selector": "*", key: value}
}

// unpicked returns the locator's keys with any nth under and, where it picks before later keys filter.
func (l *Locator) unpicked() keys {
	if _, picked := l.parent["nth"]; !picked {
		return l.parent
	}
	own := jsonvalue.Merged(l.parent, keys{"and": l.parent})
	delete(own, "nth")
	return own
}

func (l *Locator) replace(key string, value any) *Locator {
	l = l.orBroken()
	return newLocator(l.page, l.frames, jsonvalue.Merged(l.unpicked(), keys{key: value}), l.err)
}

// also keeps the matches that another locator finds too.
func (l *Locator) also(other keys) *Locator {
	earlier, _ := l.unpicked()["and"].(keys)
	return l.replace("and", conjoin(earlier, other))
}

// conjoin returns a locator for what two find. a may be nil, and only one may pick: an nth picks after its and has filtered.
func conjoin(a, b keys) keys {
	if a == nil {
		return b
	}
	if picksOne(a) {
		a, b = b, a
	}
	inner, _ := a["and"].(keys)
	return jsonvalue.Merged(a, keys{"and": conjoin(inner, b)})
}

// inside puts the outermost part of a locator within a parent.
func inside(own, parent keys) keys {
	if also, ok := own["and"].(keys); ok && picksOne(also) {
		own = jsonvalue.Merged(own, keys{"and": inside(also, parent)})
	}
	if outer, ok := own["within"].(keys); ok {
		parent = inside(outer, parent)
	}
	return jsonvalue.Merged(own, keys{"within": parent})
}

func picksOne(own keys) bool {
	also, _ := own["and"].(keys)
	return own["nth"] != nil || also != nil && picksOne(also)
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
	l = l.orBroken()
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
	l = l.orBroken()
	part, err := l.part(outer)
	if err != nil {
		return l.broken(err)
	}
	if picksOne(l.parent) {
		return l.also(l.filter("within", part))
	}
	return l.replace("within", inside(l.parent, part)["within"])
}

// And keeps the matches that another locator finds too.
func (l *Locator) And(other *Locator) *Locator {
	l = l.orBroken()
	part, err := l.part(other)
	if picksOne(part) && picksOne(l.parent) {
		err = errors.New("only one side of And can have Nth, First or Last")
	}
	if err != nil {
		return l.broken(err)
	}
	for key, value := range part {
		if earlier, taken := l.parent[key]; taken && !reflect.DeepEqual(earlier, value) || key == "nth" || key == "and" {
			return l.also(part)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(part)) {
		l = l.replace(key, part[key])
	}
	return l
}

// Exact demands that a name, label, placeholder or text is equal, case included. Otherwise a substring in any case matches.
func (l *Locator) Exact() *Locator {
	l = l.orBroken()
	return newLocator(l.page, l.frames, exactly(l.unpicked()), l.err)
}

// exactly reaches the filters under and, but not what has picked before them.
func exactly(own keys) keys {
	own = jsonvalue.Merged(own, keys{"exact": true})
	if also, ok := own["and"].(keys); ok && also["nth"] == nil {
		own["and"] = exactly(also)
	}
	return own
}

// NameMatches keeps the matches of Role whose accessible name matches a regex.
func (l *Locator) NameMatches(pattern string) *Locator { return l.with("name_matches", pattern) }

// TextMatches keeps the matches whose text matches a regex.
func (l *Locator) TextMatches(pattern string) *Locator { return l.with("text_matches", pattern) }

// Described keeps the matches whose accessible description contains this.
func (l *Locator) Described(text string) *Locator { return l.with("description", text) }

// OnlyVisible keeps the matches that are visible.
func (l *Locator) OnlyVisible() *Locator { return l.with("visible", true) }

// OnlyHidden keeps the matches that are not visible.
func (l *Locator) OnlyHidden() *Locator { return l.with("visible", false) }

func (l *Locator) state(name string, value any) *Locator {
	l = l.orBroken()
	earlier, _ := l.parent["state"].(keys)
	states := jsonvalue.Merged(keys{name: value}, earlier)
	if states[name] != value {
		return l.also(l.filter("state", keys{name: value}))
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
func (l *Locator) Near(x, y float64) *Locator { return l.replace("x", x).replace("y", y) }

// Nth picks among the visible matches, or after OnlyHidden among those, from 0. -1 is the last.
func (l *Locator) Nth(index int) *Locator { return l.replace("nth", index) }

// First is Nth(0).
func (l *Locator) First() *Locator { return l.Nth(0) }

// Last is Nth(-1).
func (l *Locator) Last() *Locator { return l.Nth(-1) }

// Frame returns the document of the iframe that the locator finds.
func (l *Locator) Frame() *Frame {
	l = l.orBroken()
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

// owner accepts nil.
func (l *Locator) owner() *Page {
	if l == nil {
		return nil
	}
	return l.page
}

// isUsable fails the test unless it is.
func (l *Locator) isUsable() bool { return l.owner().ok(l.usable()) }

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

// GomegaString returns the locator as Go calls.
func (l *Locator) GomegaString() string {
	if l == nil {
		return "<nil>"
	}
	return goLocator(l.spelled())
}
