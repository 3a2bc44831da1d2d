package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/author/flowtext"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/jsonvalue"
)

const maxSkipReasons = 3

// draft is a flow being written.
type draft struct {
	*conversion
	name  string
	head  keys
	steps []flowtext.Step
	// at is the part of the source being converted.
	at      *node
	reasons []string
	hasPage bool
}

// add appends a step, or refuses it if the loader would.
func (d *draft) add(step keys) {
	if step["do"] != "flow" { // What it calls is not written yet.
		if problem := firstError(flowtext.Marshal(flowtext.Flow{Steps: []flowtext.Step{{Keys: step}}})); problem != "" {
			d.refuse("%s", problem)
			return
		}
	}
	if do := step["do"]; !d.hasPage && (do == "eval" || do == "flow" || do == nil) {
		// Both tools start on a blank page that runs scripts.
		d.steps = append(d.steps, flowtext.Step{Keys: keys{"do": "nav", "url": "about:blank"}})
		d.hasPage = true
	}
	d.hasPage = d.hasPage || step["do"] == "nav"
	d.steps = append(d.steps, flowtext.Step{Keys: step})
}

func (d *draft) comment(text string) { d.steps = append(d.steps, flowtext.Step{Comment: text}) }

func (d *draft) warn(message string) {
	d.warnings = append(d.warnings, diag.Diagnostic{Position: d.at.place, Warning: true, Message: message})
}

// note tells of a difference that leaves the flow fit to run.
func (d *draft) note(text string) {
	d.comment(text)
	d.warn(text)
}

// refuse records what cannot be converted, which makes the flow skip.
func (d *draft) refuse(format string, args ...any) {
	reason := oneLine(fmt.Sprintf(format, args...))
	d.comment(fmt.Sprintf("TODO, from line %d: %s", d.at.place.Line, reason))
	d.warn(fmt.Sprintf("%s, so %q is marked skip", reason, d.name))
	if len(d.reasons) <= maxSkipReasons && !slices.Contains(d.reasons, reason) {
		d.reasons = append(d.reasons, reason)
	}
}

func (d *draft) skipped() bool { return len(d.reasons) > 0 }

// requireSteps gives a flow that has no step the one that the loader asks for.
func (d *draft) requireSteps() {
	if slices.ContainsFunc(d.steps, func(step flowtext.Step) bool { return step.Keys != nil }) {
		return
	}
	if !d.skipped() {
		d.refuse("there are no steps")
	}
	d.add(keys{"do": "log", "text": "nothing was converted"})
}

func (d *draft) flow() flowtext.Flow {
	if len(d.reasons) > maxSkipReasons {
		d.reasons[maxSkipReasons] = "and more"
	}
	if d.skipped() {
		d.head["skip"] = "not fully imported: " + strings.Join(d.reasons, "; ")
	}
	return flowtext.Flow{Keys: d.head, Steps: d.steps}
}

// Neither format records a field's type, so its locators have to tell.
var passwordWords = regexp.MustCompile(`(?i:pass[-_ ]?(?:w(?:or)?d|wort|code|phrase)|pwd|(?:^|[^a-z])(?:pass|pw)\d*(?:$|[^a-z\d])|` +
	`kennwort|mot de passe|contraseña|senha|wachtwoord|пароль|密码|密碼|パスワード|비밀번호)|[a-z]Pass\b`)

func saysPassword(locators ...string) bool {
	return slices.ContainsFunc(locators, passwordWords.MatchString)
}

// password returns what stands for a password. Different ones stay different, or a test of a wrong
// password would sign in.
func (d *draft) password(value string) any {
	if value == "" {
		return value
	}
	if _, known := d.passwords[value]; !known {
		ref := flowtext.Password
		if n := len(d.passwords); n > 0 {
			ref += flowtext.Ref(fmt.Sprint("_", n+1))
		}
		d.passwords[value] = ref
		d.warn(fmt.Sprintf("this password is left out: set %s to it when you run the flow", strings.TrimPrefix(string(ref), "env.")))
	}
	return d.passwords[value]
}

// scriptCheck returns a step that waits until an expression is true in a frame, or with none in the page.
func scriptCheck(expression string, frames []any, waitMS float64) keys {
	if len(frames) == 0 {
		return withWait(keys{"expect": keys{"js": expression}}, "max_wait_ms", waitMS)
	}
	// The js expectation cannot look into a frame.
	const retries = 10
	if waitMS == 0 {
		waitMS = 5000
	}
	return keys{
		"do": "eval", "frame": frameKey(frames), "retry": retries, "retry_wait_ms": int(waitMS / retries),
		"code": fmt.Sprintf("if (!await (%s\n)) throw new Error(%s)", expression, jsonvalue.Literal("not true: "+expression)),
	}
}

func withWait(step keys, key string, ms float64) keys {
	if ms != 0 {
		step[key] = ms
	}
	return step
}
