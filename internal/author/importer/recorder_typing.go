package importer

import (
	"slices"
	"unicode/utf8"
)

func (r *recording) change(step *node) {
	step.require("change", "value")
	field := r.element(step)
	var value any = step.text("value")
	if r.inPassword = field.isPassword && field.tag != "select"; r.inPassword {
		if r.skipToLastPasswordChange(field) {
			return
		}
		value = r.password(step.text("value"))
	}
	locator := field.best()
	typing, choosing := keys{"do": "type", "target": locator, "text": value}, keys{"do": "select", "target": locator, "value": value}
	switch {
	case field.tag == "select":
		r.act(choosing)
	case field.tag != "" || r.inPassword || slices.Contains([]string{"textbox", "searchbox", "spinbutton", "slider"}, field.role):
		r.act(typing)
	default:
		// Typing comes first: it waits for a late field, and fails if that turns out to be a select.
		asSelect := with(locator, "selector", "select")
		if css, ok := locator["selector"].(string); ok {
			asSelect["selector"] = "select:is(" + css + ")"
			if rankOf(css) <= byIdentity && (css[0] == '#' || css[0] == '[') {
				asSelect["selector"] = "select" + css
			}
		}
		typing["if"], choosing["if"] = absent(asSelect), present(asSelect)
		r.comment("The recording does not say whether this is a select. Keep the step that fits, without its if.")
		r.act(typing, choosing)
	}
}

// skipToLastPasswordChange moves on to a later change of the same field, if only keystrokes lie between. The
// Recorder splits a value at each Shift, and the parts are not passwords of their own.
func (r *recording) skipToLastPasswordChange(field element) bool {
	next := slices.IndexFunc(r.rest, func(step *node) bool { return !isKeystroke(step) })
	if next < 0 || r.at.has("assertedEvents") || r.rest[next].text("type") != "change" || r.element(r.rest[next]).identity != field.identity {
		return false
	}
	r.rest = r.rest[next:]
	return true
}

// isKeystroke reports whether a step is a key that only takes part in typing a value.
func isKeystroke(step *node) bool {
	kind, key := step.text("type"), step.text("key")
	return (kind == "keyDown" || kind == "keyUp") && !step.has("assertedEvents") &&
		(utf8.RuneCountInString(key) == 1 || key == "Shift" || key == "CapsLock" || key == "Backspace")
}

func (r *recording) key(source *node, kind string) {
	source.require(kind, "key")
	key := source.text("key")
	if r.inPassword && utf8.RuneCountInString(key) == 1 {
		if kind == "keyDown" {
			r.refuse("a key that is part of a password is left out")
		} else {
			r.comment("The release of a key of the password is left out.")
		}
		return
	}
	step := keys{"do": "press", "key": key, "phase": map[string]string{"keyDown": "down", "keyUp": "up"}[kind]}
	if key == " " {
		step["key"] = "Space"
	}
	if kind == "keyDown" && len(r.rest) > 0 {
		next := r.rest[0]
		if next.text("type") == "keyUp" && next.text("key") == key && next.text("target") == source.text("target") && !next.has("assertedEvents") {
			delete(step, "phase")
			r.rest = r.rest[1:]
		}
	}
	r.act(step)
}
