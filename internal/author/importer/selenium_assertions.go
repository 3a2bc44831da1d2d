package importer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const seleniumWaitMS = 30000

var assertionName = regexp.MustCompile(`^(assert|verify|waitFor)(Element)?(Not)?([A-Za-z]*)$`)

// assertion converts the assert, verify and waitFor commands. They keep their own locator: another
// one could hold where theirs does not.
func (t *test) assertion() bool {
	m := assertionName.FindStringSubmatch(t.command)
	if m == nil {
		return false
	}
	want, subject := m[3] == "", m[4]
	waitMS := 0.0
	if m[1] == "waitFor" {
		waitMS = seleniumWaitMS
		if ms, err := strconv.Atoi(t.value); err == nil && m[2] != "" && ms > 0 {
			waitMS = float64(ms)
		}
	}
	switch {
	case subject == "" && want && m[2] == "":
		t.expect(keys{"equals": []any{t.text("${" + t.target + "}"), t.expectedValueOf(t.target)}}, waitMS)
	case subject == "Title" && want:
		t.expect(keys{"title": t.text(t.target)}, waitMS)
	case subject == "Present" && want:
		t.expect(present(t.locate(t.target).all), waitMS)
	case subject == "Present":
		t.expect(absent(t.locate(t.target).all), waitMS)
	case subject == "Text":
		t.assertText(t.locate(t.target), want, waitMS)
	case slices.Contains([]string{"Value", "SelectedValue", "SelectedLabel", "Checked", "Editable", "Visible"}, subject):
		t.assertState(t.locate(t.target), subject, want, waitMS)
	default:
		return false
	}
	return true
}

func (t *test) expectedValueOf(name string) any {
	if t.passwordVars[name] {
		return t.withRefs(t.value, t.password)
	}
	return t.text(t.value)
}

// assertText asks for visibility too: to Selenium a hidden element has no text.
func (t *test) assertText(l located, want bool, waitMS float64) {
	check := keys{"element": short(l.first), "text_is": t.text(t.value)}
	mayBeEmpty := strings.TrimSpace(variable.ReplaceAllString(t.value, "")) == ""
	switch {
	case want && t.value != "":
		check["visible"] = true
	case !want && mayBeEmpty:
		check = keys{"element": short(l.first), "visible": true, "not": check}
	case !want:
		check = keys{"not": check}
	}
	t.expect(check, waitMS)
	t.requireFirstVisible(l, waitMS)
}

// requireFirstVisible keeps a later match from standing in for a hidden first one.
func (t *test) requireFirstVisible(l located, waitMS float64) {
	if !l.skipsHidden {
		return
	}
	guard := "(e => e?.checkVisibility({ visibilityProperty: true }) && e.offsetWidth * e.offsetHeight !== 0)(" + l.script + ")"
	if last := len(t.steps) - 1; last >= 0 && len(t.frames) == 0 {
		if check, ok := t.steps[last].Keys["expect"].(keys); ok {
			check["js"] = guard
			return
		}
	}
	t.check(scriptCheck(guard, t.frames, waitMS))
}

func (t *test) assertState(l located, subject string, want bool, waitMS float64) {
	var check keys
	var script string
	switch subject {
	case "Value", "SelectedValue":
		check = keys{"element": short(l.first), "value": t.fieldText(t.value)}
		if !want {
			check = keys{"not": check}
		}
		if isPasswordField(t.at) { // It must not be pasted into a script.
			t.expect(check, waitMS)
			t.requireFirstVisible(l, waitMS)
			return
		}
		script = "e.value === " + t.jsText(t.value)
	case "Checked":
		check, script = keys{"element": short(l.first), "checked": want}, "Boolean(e.checked || e.selected)"
	case "Visible":
		check, script = keys{"element": short(l.first), "visible": want}, "e.checkVisibility({ visibilityProperty: true, opacityProperty: true })"
		if want {
			t.expect(check, waitMS)
			t.requireFirstVisible(l, waitMS)
			return
		}
		if l.skipsHidden {
			t.check(scriptCheck("!"+l.script+strings.Replace(script, "e.", "?.", 1), t.frames, waitMS))
			return
		}
	case "SelectedLabel":
		script = "e.selectedOptions[0]?.text === " + t.jsText(t.value)
	case "Editable":
		script = `!e.matches(":disabled") && !e.readOnly`
	}
	if check != nil && !l.skipsHidden {
		t.expect(check, waitMS)
		return
	}
	if !want {
		script = "!(" + script + ")"
	}
	t.check(scriptCheck("(e => e && "+script+")("+l.script+")", t.frames, waitMS))
}

func (t *test) expect(check keys, waitMS float64) {
	t.check(withWait(keys{"expect": check}, "max_wait_ms", waitMS))
}

// check adds an assertion step. After a failed verify the test goes on, and fails at its end.
func (t *test) check(step keys) {
	if strings.HasPrefix(t.command, "verify") {
		step["on_fail"] = "continue"
	}
	t.emit(step)
}
