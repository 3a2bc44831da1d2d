package importer

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	numberPair = regexp.MustCompile(`^\s*(-?[\d.]+)\s*[,x]\s*(-?[\d.]+)\s*$`)
	keyCode    = regexp.MustCompile(`\$\{KEY_(\w+)\}`)
	plainKey   = regexp.MustCompile(`^F\d\d?$`)
	// optionLocator matches CSS and XPath whose last element is an <option>.
	optionLocator = regexp.MustCompile(`^(?:css=(?:.*[\s>+~])?option(?:[.#:][\w-]+(?:\([^)]*\))?|\[[^\]]*\])*|(?:xpath=|[(./]).*/option(?:\[[^\]]*\]|\))*)$`)
	keyNames      = map[string]string{
		"ENTER": "Enter", "RETURN": "Enter", "TAB": "Tab", "ESC": "Escape", "ESCAPE": "Escape", "SPACE": "Space",
		"BACKSPACE": "Backspace", "BACK_SPACE": "Backspace", "BKSP": "Backspace", "DELETE": "Delete", "DEL": "Delete", "INSERT": "Insert",
		"UP": "ArrowUp", "DOWN": "ArrowDown", "LEFT": "ArrowLeft", "RIGHT": "ArrowRight",
		"ARROW_UP": "ArrowUp", "ARROW_DOWN": "ArrowDown", "ARROW_LEFT": "ArrowLeft", "ARROW_RIGHT": "ArrowRight",
		"HOME": "Home", "END": "End", "PAGE_UP": "PageUp", "PGUP": "PageUp", "PAGE_DOWN": "PageDown", "PGDN": "PageDown",
	}
	modifierNames = map[string]string{"CTRL": "Control", "CONTROL": "Control", "SHIFT": "Shift", "ALT": "Alt", "META": "Meta", "COMMAND": "Meta"}
)

func (t *test) action() bool {
	switch t.command {
	case "open":
		if address, err := url.Parse(t.target); err == nil && address.User != nil {
			t.refuse("the URL holds credentials, which belong in emulate's http_auth")
			break
		}
		t.frames = nil
		t.act(keys{"do": "nav", "url": t.text(cmp.Or(t.target, t.baseURL))})
	case "click", "clickAt":
		t.click()
	case "doubleClick", "doubleClickAt":
		t.act(t.pointing(keys{"do": "click", "count": 2}))
	case "mouseOver":
		t.act(t.pointing(keys{"do": "hover"}))
	case "mouseOut":
		t.act(keys{"do": "mouse", "op": "move", "position": keys{"x": 0, "y": 0}})
	case "mouseDown", "mouseDownAt", "mouseUp", "mouseUpAt", "mouseMoveAt":
		t.act(t.pointing(keys{"do": "mouse", "op": strings.ToLower(strings.TrimSuffix(strings.TrimPrefix(t.command, "mouse"), "At"))}))
	case "dragAndDropToObject":
		t.act(keys{"do": "drag", "target": t.actionTarget(), "to": short(t.locate(t.value).first)})
	case "check":
		t.act(keys{"do": "check", "target": t.actionTarget()})
	case "uncheck":
		t.act(keys{"do": "check", "target": t.actionTarget(), "checked": false})
	case "type":
		t.act(keys{"do": "type", "target": t.actionTarget(), "text": t.fieldText(t.value)})
	case "sendKeys":
		t.sendKeys()
	case "select":
		t.selectOption()
	case "executeScript", "executeAsyncScript", "runScript":
		step := inFrames(keys{"do": "eval", "code": t.script(t.target)}, t.frames)
		if t.value != "" && t.command != "runScript" {
			step["save_as"], t.mentioned[t.value] = t.value, true
		}
		t.act(step)
	case "echo":
		t.emit(keys{"do": "log", "text": t.text(t.target)})
	case "pause":
		t.emit(keys{"do": "wait", "ms": t.numeric(cmp.Or(t.target, t.value, "0"))})
	case "setWindowSize":
		width, height := t.pair(t.target)
		t.emit(keys{"do": "emulate", "viewport": keys{"width": width, "height": height}})
	case "setSpeed", "debugger":
		t.note(t.command + " only paces Selenium IDE, and is left out")
	default:
		return false
	}
	return true
}

// numeric converts a number, or leaves the text for the loader to judge.
func (t *test) numeric(text string) any {
	if n, err := strconv.Atoi(strings.TrimSpace(text)); err == nil {
		return n
	}
	return t.text(text)
}

func (t *test) pair(text string) (a, b float64) {
	m := numberPair.FindStringSubmatch(text)
	if m != nil {
		a, errA := strconv.ParseFloat(m[1], 64)
		if b, errB := strconv.ParseFloat(m[2], 64); errA == nil && errB == nil {
			return a, b
		}
	}
	t.refuse("%s needs two numbers, not %q", t.command, text)
	return 1, 1
}

func (t *test) pointing(step keys) keys {
	step["target"] = t.actionTarget()
	if strings.HasSuffix(t.command, "At") && t.value != "" {
		x, y := t.pair(t.value)
		step["position"] = keys{"x": x, "y": y}
	}
	return step
}

// click leaves out the click on an <option> that the IDE records after select. A closed list has no option to hit.
func (t *test) click() {
	if slices.ContainsFunc(append(recordedTargets(t.at), t.target), optionLocator.MatchString) {
		if t.dialogs.action["do"] == "select" {
			t.comment("Left out, since select has chosen it: " + t.command + " " + t.target)
			t.noteOpenedWindow()
			return
		}
		t.note("a click reaches an <option> only in a list box; for a drop-down, change it to select")
	}
	t.act(t.pointing(keys{"do": "click"}))
}

func (t *test) selectOption() {
	option := t.value
	switch kind, rest, _ := strings.Cut(t.value, "="); kind {
	case "label", "value":
		option = rest
	case "index", "id":
		t.refuse("a flow selects an option by value or label, not by %s", kind)
		return
	}
	t.act(keys{"do": "select", "target": t.actionTarget(), "value": t.text(option)})
}

// sendKeys holds a modifier down until the end of the command, as WebDriver does.
func (t *test) sendKeys() {
	target, held := t.actionTarget(), ""
	press := func(key string) {
		t.act(withTarget(keys{"do": "press", "key": held + key}, target))
		target = nil // What follows goes wherever the key left the focus and the caret.
	}
	texts, codes := keyCode.Split(t.value, -1), keyCode.FindAllStringSubmatch(t.value, -1)
	for i, text := range texts {
		switch {
		case text == "":
		case target != nil:
			if held == "" {
				t.act(keys{"do": "type", "target": target, "text": t.fieldText(text), "clear": false, "keys": true})
				break
			}
			fallthrough
		case held != "" || movesCaret(codes[:i]):
			if variable.MatchString(text) || isPasswordField(t.at) && len(text) > 1 {
				t.refuse("sendKeys cannot send a variable or a password after a key that is held or moves the caret")
				return
			}
			for _, character := range text {
				press(strings.Replace(string(character), " ", "Space", 1))
			}
		default:
			t.act(keys{"do": "type", "text": t.fieldText(text), "clear": false, "keys": true})
		}
		if i == len(codes) {
			break
		}
		switch code := codes[i][1]; {
		case modifierNames[code] != "":
			held += modifierNames[code] + "+"
		case keyNames[code] != "" || plainKey.MatchString(code):
			press(cmp.Or(keyNames[code], code))
		default:
			t.refuse("the key %s has no counterpart", codes[i][0])
		}
	}
	if strings.HasSuffix(t.value, "}") && len(codes) > 0 && texts[len(codes)] == "" && modifierNames[codes[len(codes)-1][1]] != "" {
		t.refuse("sendKeys ends with a modifier that no key follows")
	}
}

// movesCaret reports whether the caret may have left the end of the field, where type appends.
func movesCaret(codes [][]string) bool {
	for _, code := range codes {
		if name := keyNames[code[1]]; name != "Enter" && name != "Backspace" && name != "Space" {
			return true
		}
	}
	return false
}

func withTarget(step, target keys) keys {
	if target != nil {
		step["target"] = target
	}
	return step
}
