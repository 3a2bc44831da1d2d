package importer

import (
	"regexp"
	"strings"

	"github.com/flowctl/flowctl/internal/author/flowtext"
	"github.com/flowctl/flowctl/internal/jsonvalue"
)

var (
	variable = regexp.MustCompile(`\$\{([^{}]+)\}`)
	varName  = regexp.MustCompile(`^[\pL\d_]+(?:-[\pL\d_]+)*$`)
	jsName   = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

// eachPart goes through a Selenium text: what is literal, and the names of the variables between.
func (t *test) eachPart(text string, literal, name func(string)) {
	done := 0
	for _, m := range variable.FindAllStringSubmatchIndex(text, -1) {
		if m[0] > done {
			literal(text[done:m[0]])
		}
		found := text[m[2]:m[3]]
		if !varName.MatchString(found) || strings.HasPrefix(found, "KEY_") {
			t.refuse("${%s} is not the name of a var", found)
		}
		t.mentioned[found] = true
		name(found)
		done = m[1]
	}
	if done < len(text) {
		literal(text[done:])
	}
}

// text converts a text with variables to a value.
func (t *test) text(text string) any {
	if !variable.MatchString(text) {
		return text
	}
	return t.withRefs(text, func(literal string) any { return literal })
}

// withRefs turns a text's variables into references, and converts what is between them.
func (t *test) withRefs(text string, literal func(string) any) any {
	var parts flowtext.Text
	t.eachPart(text, func(s string) { parts = append(parts, literal(s)) }, func(name string) { parts = append(parts, flowtext.Ref("vars."+name)) })
	return parts
}

// fieldText converts what the command puts into its field, or expects there.
func (t *test) fieldText(text string) any {
	if isPasswordField(t.at) {
		return t.withRefs(text, t.password)
	}
	return t.text(text)
}

func isPasswordField(command *node) bool {
	return saysPassword(append(recordedTargets(command), command.text("target"))...)
}

func jsVar(name string) string {
	if jsName.MatchString(name) {
		return "vars." + name
	}
	return "vars[" + jsonvalue.Literal(name) + "]"
}

// script converts JavaScript. Selenium passes variables in as values, and does not paste their text.
func (t *test) script(code string) string {
	return variable.ReplaceAllStringFunc(code, func(reference string) string {
		name := reference[2 : len(reference)-1]
		if !t.stored[name] {
			return reference // It belongs to a template string.
		}
		t.mentioned[name] = true
		return jsVar(name)
	})
}

// jsText converts a text with variables to a JavaScript expression.
func (t *test) jsText(text string) string {
	var parts []string
	t.eachPart(text, func(s string) { parts = append(parts, jsonvalue.Literal(s)) }, func(name string) { parts = append(parts, "String("+jsVar(name)+")") })
	if len(parts) == 0 {
		return `""`
	}
	return strings.Join(parts, " + ")
}

func (t *test) storing() bool {
	switch t.command {
	case "store":
		t.store()
	case "storeJson":
		t.save(keys{"do": "eval", "code": "JSON.parse(" + t.jsText(t.target) + ")"})
	case "storeTitle":
		if t.value == "" {
			t.value = t.target
		}
		t.save(keys{"do": "eval", "code": "document.title"})
	case "storeText":
		l := t.locate(t.target)
		t.save(keys{"do": "read", "target": l.first, "expect": keys{"element": short(l.first)}})
		t.requireFirstVisible(l, 0)
	case "storeValue":
		t.saveFrom(t.locate(t.target), ".value")
	case "storeAttribute":
		at := strings.LastIndex(t.target, "@")
		if at < 0 {
			t.refuse("storeAttribute needs locator@attribute")
			break
		}
		t.saveFrom(t.locate(t.target[:at]), ".getAttribute("+t.jsText(t.target[at+1:])+")")
	case "storeXpathCount":
		t.saveCount(t.byXPath(strings.TrimPrefix(t.target, "xpath=")))
	case "storeElementCount":
		t.saveCount(t.locate(t.target))
	default:
		return false
	}
	return true
}

func (t *test) save(step keys) {
	t.mentioned[t.value] = true
	step["save_as"] = t.value
	t.emit(step)
}

func (t *test) saveCount(l located) { t.save(inFrames(keys{"do": "eval", "code": l.count}, t.frames)) }

func (t *test) saveFrom(l located, member string) {
	t.emit(keys{"expect": present(l.all)})
	t.save(inFrames(keys{"do": "eval", "code": l.script + member}, t.frames))
}

// store makes a constant one of the flow's vars, where --var can change it, if nothing can tell the difference.
func (t *test) store() {
	name, isConstant := t.value, !variable.MatchString(t.target)
	var value any = t.target
	code := t.jsText(t.target)
	if isConstant && (t.passwordVars[name] || saysPassword(name)) {
		// The value goes through a var of its own, so that it is never pasted into code.
		value = t.password(t.target)
		if ref, ok := value.(flowtext.Ref); ok && !t.canHoist(name) {
			holder := strings.ToLower(strings.TrimPrefix(string(ref), "env."))
			t.setVar(holder, ref)
			code = jsVar(holder)
		}
	}
	if isConstant && t.canHoist(name) {
		t.setVar(name, value)
	} else {
		t.save(keys{"do": "eval", "code": code})
	}
}

func (t *test) canHoist(name string) bool {
	return varName.MatchString(name) && !t.mentioned[name] && len(t.blocks)+len(t.calls) == 0 && !t.called[t.source.text("name")]
}

func (t *test) setVar(name string, value any) {
	vars, _ := t.head["vars"].(keys)
	if vars == nil {
		vars = keys{}
	}
	t.head["vars"], vars[name], t.mentioned[name] = vars, value, true
}
