package runner

import (
	"regexp"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// area is the part of the page that blocks have narrowed their steps to: the within and frame keys of a locator.
type area keys

// wholePage, as a within, leaves the area.
const wholePage = ":root"

// narrow returns a locator, or another area, that looks only in this one. It accepts nil.
func (a area) narrow(locator map[string]any) map[string]any {
	if len(a) == 0 || locator == nil {
		return locator
	}
	narrowed := keys(locator).without()
	// Only descendants are within the area, so what goes with :scope must not be looked for there.
	if other := narrowed.child("and"); other != nil && !leavesArea(narrowed) && (isScope(other) || !isScope(narrowed)) {
		narrowed["and"] = a.narrow(other)
		if isScope(other) && !isScope(narrowed) {
			return narrowed
		}
	}
	switch frames, within := narrowed.list("frame"), narrowed.child("within"); {
	case len(frames) > 0:
		outermost, _ := frames[0].(map[string]any)
		narrowed["frame"] = append([]any{a.narrow(outermost)}, frames[1:]...)
	case within.text("selector") == wholePage:
	case within != nil:
		narrowed["within"] = a.narrow(within)
	default:
		if len(narrowed.only("text", "text_matches")) > 0 {
			narrowed["in_block"] = true
		}
		return jsonvalue.Merged(narrowed, keys(a))
	}
	return narrowed
}

// leavesArea reports whether a locator's matches are on the whole page, or in a frame of its own.
func leavesArea(locator keys) bool {
	within := locator.child("within")
	return locator.has("frame") || within != nil && (within.text("selector") == wholePage || leavesArea(within))
}

var scopeCompound = regexp.MustCompile(`^\s*[\w-]*:scope(\[[^\]]*\]|\([^)]*\)|[^\s>+~,])*\s*$`)

// isScope reports whether a locator is for the area's own element.
func isScope(locator keys) bool {
	return !locator.has("within") && scopeCompound.MatchString(locator.text("selector"))
}

// narrowKeys narrows the locators, or lists of them, under some keys.
func (a area) narrowKeys(fields keys, names ...string) keys {
	if len(a) == 0 {
		return fields
	}
	fields = fields.without()
	for name, value := range fields.only(names...) {
		if locator, single := value.(map[string]any); single {
			fields[name] = a.narrow(locator)
			continue
		}
		var list []any
		for _, locator := range fields.children(name) {
			list = append(list, a.narrow(locator))
		}
		fields[name] = list
	}
	return fields
}

// frames returns the locators of the frames that lead to the area.
func (a area) frames() []any {
	if len(a) == 0 || keys(a).has("frame") {
		return keys(a).list("frame")
	}
	return area(keys(a).child("within")).frames()
}
