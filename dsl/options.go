package dsl

import (
	"errors"
	"maps"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// Option adds a key to the step that a call builds. One that does not apply to the step fails the spec.
type Option interface{ option() }

// stepKeys is the Option of all but Vars.
type stepKeys keys

func (stepKeys) option() {}

// Vars holds named values. Given as a [Setting] or to a call that runs a flow, they are its ${vars.x}. As an
// [Option] of Eval or of [SatisfyJS]'s Should, they join the object vars that the page's scripts see from then on.
type Vars map[string]any

func (Vars) option() {}

func (v Vars) set(s *settings) { s.runner.Vars = jsonvalue.Merged(s.runner.Vars, v) }

func gather(options []Option) (keys, Vars, error) {
	given, vars := keys{}, Vars{}
	for _, option := range options {
		switch option := option.(type) {
		case stepKeys:
			maps.Copy(given, option)
		case Vars:
			// A value with no JSON form is refused here, before it can spoil every later script.
			if err := convert(option, &vars); err != nil {
				return nil, nil, errors.New("Vars can only hold values that have a JSON form")
			}
		default:
			return nil, nil, errors.New("an option is nil")
		}
	}
	return given, vars, nil
}

// millis rounds up, so that a short wait does not become none.
func millis(d time.Duration) int64 {
	if d < 0 {
		return min(d.Milliseconds(), -1)
	}
	return (d + time.Millisecond - 1).Milliseconds()
}

func point(x, y float64) keys { return keys{"x": x, "y": y} }

// Timeout is how long a call may wait for its target, expectation, navigation or script. Zero is one try.
func Timeout(limit time.Duration) Option {
	return stepKeys{"auto_wait_ms": millis(limit), "max_wait_ms": millis(limit)}
}

// Hold makes Should and ShouldNot demand that what has come true stays true this long.
func Hold(span time.Duration) Option { return stepKeys{"hold_ms": millis(span)} }

// Force waits only until the target is attached, not until it is visible, enabled and uncovered.
func Force() Option { return stepKeys{"force": true} }

// Secret masks the call's text, value or code in all output. What is typed into a password field is masked anyway.
func Secret() Option { return stepKeys{"secret": true} }

// AcceptDialog accepts the dialogs that the call raises. Without an answer, confirms and prompts are dismissed.
func AcceptDialog() Option { return stepKeys{"dialog": "accept"} }

// DismissDialog dismisses the dialogs that the call raises.
func DismissDialog() Option { return stepKeys{"dialog": "dismiss"} }

// AnswerDialog accepts the prompt that the call raises, with a text.
func AnswerDialog(text string) Option { return stepKeys{"dialog": keys{"accept": true, "text": text}} }

// WaitUntil says when Nav is done: "commit", "dom", "load" (the default) or "idle".
func WaitUntil(moment string) Option { return stepKeys{"wait_until": moment} }

// MouseButton is the button of Click or Mouse: "left" (the default), "right" or "middle".
func MouseButton(button string) Option { return stepKeys{"button": button} }

// Clicks is how often Click clicks: 2 is a double click.
func Clicks(count int) Option { return stepKeys{"count": count} }

// Modifiers are held during Click: "Alt", "Control", "ControlOrMeta", "Meta" or "Shift".
func Modifiers(names ...string) Option { return stepKeys{"modifiers": names} }

// Position is where Click or Mouse points, from the top left corner of the target, or else of the viewport.
func Position(x, y float64) Option { return stepKeys{"position": point(x, y)} }

// ToPosition is where Drag drops.
func ToPosition(x, y float64) Option { return stepKeys{"to_position": point(x, y)} }

// Delta is how far Scroll, or the wheel of Mouse, moves.
func Delta(dx, dy float64) Option { return stepKeys{"dx": dx, "dy": dy} }

// Append makes Type keep what the field holds.
func Append() Option { return stepKeys{"clear": false} }

// KeyByKey makes Type send each key, with a pause between them.
func KeyByKey(delay time.Duration) Option { return stepKeys{"keys": true, "delay_ms": millis(delay)} }

// KeyDown makes Press hold the key.
func KeyDown() Option { return stepKeys{"phase": "down"} }

// KeyUp makes Press let go of a held key.
func KeyUp() Option { return stepKeys{"phase": "up"} }

// FullPage makes Screenshot take more than the viewport.
func FullPage() Option { return stepKeys{"full_page": true} }

// InBackground makes TabOpen leave the current tab current.
func InBackground() Option { return stepKeys{"active": false} }

// SessionStorage makes Storage, SetStorage and RemoveStorage use sessionStorage, not localStorage.
func SessionStorage() Option { return stepKeys{"area": "session"} }

// Param gives a step any key that flows know, such as Param("level", "warn") for Log or Param("retry", 2).
func Param(key string, value any) Option { return stepKeys{key: value} }
