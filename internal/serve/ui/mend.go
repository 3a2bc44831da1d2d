package ui

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/flowctl/flowctl/internal/author/fix"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/results"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

var locatorKeys = sync.OnceValue(func() map[string]any {
	var flow struct {
		Defs struct {
			LocatorKeys struct{ Properties map[string]any }
		} `json:"$defs"`
	}
	_ = json.Unmarshal(schema.JSON(), &flow) // It is embedded.
	return flow.Defs.LocatorKeys.Properties
})

// written is a step of a test in the file as it is now.
type written struct {
	*fix.Step
	at   schema.Position
	path string
}

func (s *suite) find(earlier *suite, name runner.Test, step *schema.Step) (written, error) {
	found, err := s.follow(earlier, name, step)
	if err != nil {
		return written{}, err
	}
	text := written{at: found.step.Position(), path: pathOf(found.flow)}
	text.Step, err = fix.StepAt(s.sources[text.path], text.at)
	return text, err
}

// draft returns the file with a typed step before the paused one or in its place, and that step as it then loads.
func (w *workbench) draft(p *pause, text string, replaces bool) (path string, content []byte, step *schema.Step, err error) {
	old, err := w.current.find(w.ranBy(p.Test), p.Test, p.Step)
	if err != nil {
		return "", nil, nil, err
	}
	at := old.at
	if replaces {
		content, err = old.Replace(text)
	} else {
		content, at.Line, err = old.Insert(text)
	}
	if err == nil {
		step, err = w.current.stepInDraft(p.Test, old.path, content, at)
	}
	return old.path, content, step, err
}

// try runs a typed step on the paused page.
func (w *workbench) try(p *pause, text string) (result runner.StepResult, err error) {
	_, _, step, err := w.draft(p, text, false)
	if err != nil {
		// One with the paused step's id cannot stand beside it.
		if _, _, inPlace, otherErr := w.draft(p, text, true); otherErr == nil {
			step = inPlace
		} else {
			return result, err
		}
	}
	w.changeTest(p.Test, func(t *test) { t.partial = true })
	err = p.do(func(ctx context.Context) {
		result = p.Try(ctx, step)
		result.ID, result.Steps = "tried", nil
		vars := p.Vars()
		w.changeTest(p.Test, func(t *test) {
			p.vars, t.steps, t.played = vars, append(t.steps, result), append(t.played, nil)
			if result.OK {
				t.tried = append(t.tried, text)
			}
		})
	})
	return result, err
}

// keep writes a step that has been tried into the file. The test stays paused, after it.
func (w *workbench) keep(p *pause, text string, replaces bool) error {
	path, content, _, err := w.draft(p, text, replaces)
	if err != nil {
		return err
	}
	flow := w.ranBy(p.Test).editionOf(p.Test).Flow
	if err := w.write(p.Test, path, content); err != nil {
		return err
	}
	w.changeTest(p.Test, func(t *test) { t.tried = slices.DeleteFunc(t.tried, func(each string) bool { return each == text }) })
	if now := w.current.editionOf(p.Test).Flow; now == nil || p.Top < 0 || flow.Steps[p.Top] != p.Step {
		w.restart(p.Test)
		return nil
	}
	w.changeTest(p.Test, func(t *test) { t.stepping = true })
	w.jump(p, p.Top+1)
	return nil
}

// mend is a change that the UI has made to a flow file, for a test.
type mend struct {
	name         runner.Test
	path         string
	old, content []byte
}

// write saves a mend, unless the file is no longer as it was read.
func (w *workbench) write(name runner.Test, path string, content []byte) error {
	return w.apply(mend{name, path, w.current.sources[path], content})
}

func (w *workbench) apply(m mend) error {
	if err := fix.Write(m.path, m.old, m.content); err != nil {
		return err
	}
	w.written[fileio.RealPath(m.path)], w.lastMend = m.content, m
	w.reload()
	return nil
}

// undo takes the last mend back, unless its file has changed since.
func (w *workbench) undo() error {
	m := w.lastMend
	if m.path == "" {
		return errors.New("there is nothing to undo")
	}
	if err := w.apply(mend{m.name, m.path, m.content, m.old}); err != nil {
		return err
	}
	w.lastMend = mend{}
	w.restart(m.name)
	return nil
}

// failure is a step that has failed, with the test that it is of.
type failure struct {
	runner.StepResult
	name runner.Test
	ran  *suite
	step *schema.Step
}

// failureAt takes the index of a step among a test's own and their nested ones.
func (t *test) failureAt(index int) (failure, error) {
	i := 0
	for _, result := range results.Walk(t.steps) {
		if i++; i <= index || result.OK {
			continue
		} else if i > index+1 {
			break
		}
		found := failure{StepResult: result, name: t.name, ran: t.ran}
		if t.played != nil {
			found.step = t.played[index]
			return found, nil
		}
		for _, each := range placesIn(t.ran.editionOf(t.name).Flow) {
			if each.step.ID == result.ID && each.step.Line == result.Line && strings.HasPrefix(result.Error, each.flow.File+":") {
				found.step = each.step
			}
		}
		return found, nil
	}
	return failure{}, errors.New("that step has not failed")
}

// withLocator returns the file in which a failed step has another locator.
func (s *suite) withLocator(failed failure, locator string) (path string, content []byte, err error) {
	old, err := s.find(failed.ran, failed.name, failed.step)
	if err != nil {
		return "", nil, err
	}
	var at schema.Position
	if place := errorPlace.FindStringSubmatch(failed.Error); place != nil {
		at.Line, _ = strconv.Atoi(place[2])
		at.Col, _ = strconv.Atoi(place[3])
	}
	// Another flow of the file may have grown since.
	at.Line += old.at.Line - failed.step.Line
	content, err = old.SetLocator(at, locator, func(key string) bool { return locatorKeys()[key] != nil })
	return old.path, content, err
}

func (w *workbench) acceptLocator(failed failure, locator string) error {
	path, content, err := w.current.withLocator(failed, locator)
	if err == nil {
		err = w.write(failed.name, path, content)
	}
	if err == nil {
		w.retry(failed.name)
	}
	return err
}

func (w *workbench) acceptBaseline(failed failure) error {
	visual := failed.Visual
	if visual == nil || visual.Baseline == "" {
		return errors.New("that step has no picture for a baseline")
	}
	var expected []byte
	actual, err := visual.Actual.PNG()
	if err == nil && visual.Expected != nil {
		expected, err = visual.Expected.PNG()
	}
	if err != nil {
		return err
	}
	if now, err := os.ReadFile(visual.Baseline); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if !bytes.Equal(now, expected) {
		return errors.New("the baseline has changed since this ran; run it again first")
	}
	if err := fileio.Write(visual.Baseline, actual); err != nil {
		return err
	}
	w.written[fileio.RealPath(visual.Baseline)] = actual
	w.retry(failed.name)
	return nil
}

// retry shows whether a mend has worked.
func (w *workbench) retry(name runner.Test) {
	if p := w.pausedNow(); p != nil && p.Test == name {
		w.goOn(p, false)
	} else {
		w.next[name] = true
	}
}
