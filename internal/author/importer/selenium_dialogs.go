package importer

import (
	"reflect"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/author/flowtext"
)

const (
	lastDialog  = `sessionStorage["flowctl.dialog"]`
	keepDialogs = `for (const kind of ["alert", "confirm", "prompt"]) {
  const show = window[kind].bind(window);
  window[kind] = (...args) => {
    try { %s = kind + ": " + (args[0] ?? ""); } catch {}
    return show(...args);
  };
}`
)

// dialogs bridges a difference: Selenium answers a dialog after the action that raised it, and a flow in that action.
type dialogs struct {
	// action is the last one, index its place among the steps and branch its condition.
	action keys
	index  int
	branch string
	// answered and seen hold once a later command has answered, or checked, its dialog.
	answered, seen bool
	// next is an answer that was given ahead.
	next any
	// asserted holds if the flow, or one that it runs, reads lastDialog.
	asserted bool
}

// act adds a step that may raise a dialog or open a window.
func (t *test) act(step keys) {
	if t.dialogs.next != nil {
		step["dialog"] = t.dialogs.next
	}
	t.emit(step)
	t.dialogs = dialogs{action: step, index: len(t.steps) - 1, branch: t.branch(), next: t.dialogs.next, asserted: t.dialogs.asserted}
	t.noteOpenedWindow()
}

func (t *test) dialog() bool {
	if strings.Contains(t.command, "OnNext") && len(t.blocks) > 0 {
		t.refuse("the answer to the next dialog depends on a condition")
	}
	switch t.command {
	case "chooseOkOnNextConfirmation":
		t.dialogs.next = "accept"
	case "chooseCancelOnNextConfirmation", "chooseCancelOnNextPrompt":
		t.dialogs.next = "dismiss"
	case "answerOnNextPrompt":
		t.dialogs.next = keys{"text": t.text(t.target)}
	case "acceptAlert", "acceptConfirmation", "webdriverChooseOkOnVisibleConfirmation":
		t.answer("accept")
	case "dismissConfirmation", "dismissPrompt", "webdriverChooseCancelOnVisibleConfirmation", "webdriverChooseCancelOnVisiblePrompt":
		t.answer("dismiss")
	case "answerPrompt", "webdriverAnswerOnVisiblePrompt":
		t.answer(keys{"text": t.text(t.target)})
	case "assertAlert", "assertConfirmation", "assertPrompt":
		kind := strings.TrimSuffix(strings.ToLower(strings.TrimPrefix(t.command, "assert")), "ation")
		check := keys{"js": lastDialog + " === " + t.jsText(kind+": "+t.target)}
		if strings.TrimSpace(t.target) != "" {
			check["dialog"] = t.text(t.target)
		}
		t.expectDialog(check)
	default:
		return false
	}
	return true
}

func (t *test) answer(answer any) {
	d := &t.dialogs
	switch {
	case d.action == nil || d.branch != t.branch():
		t.refuse("%s follows no action that could have raised the dialog", t.command)
	case d.answered && !reflect.DeepEqual(d.action["dialog"], answer):
		t.refuse("one action's dialogs cannot be given different answers")
	default:
		d.action["dialog"], d.answered, d.next = answer, true, nil
		// Selenium fails if there is no dialog to answer.
		if !d.seen {
			t.expectDialog(keys{"js": lastDialog})
		}
	}
}

// expectDialog checks the dialog of the last action, and never an older one.
func (t *test) expectDialog(check keys) {
	d := &t.dialogs
	if check["dialog"] == nil && d.action != nil {
		t.steps = slices.Insert(t.steps, d.index, flowtext.Step{Keys: keys{"do": "eval", "code": "delete " + lastDialog}})
	}
	t.expect(check, 0)
	d.seen, d.asserted, d.next = true, true, nil
}
