package ui

import (
	"context"
	"encoding"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/flowctl/flowctl/internal/link/httpjson"
	"github.com/flowctl/flowctl/internal/results/view"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// request holds the keys of all the page's commands.
type request struct {
	Tests []int
	// Pause is the id of the one that the page has in view.
	Pause int
	// Test and Step name a failure.
	Test, Step int
	// Text is a step, a locator, or the name of a reader.
	Text string
	File string
	Line int
	On   bool
}

func (w *workbench) routes(page view.Page) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", servePage(page))
	mux.HandleFunc("GET /state", w.serveState)
	mux.HandleFunc("GET /tests/{number}", w.serveTest)
	mux.HandleFunc("GET /files/{number}", w.serveFile)
	handle := func(name string, act func(context.Context, request) (any, error)) {
		mux.HandleFunc("POST /"+name, func(reply http.ResponseWriter, r *http.Request) {
			var asked request
			if !httpjson.Read(reply, r, &asked) {
				return
			}
			value, err := act(r.Context(), asked)
			if problems, ok := errors.AsType[schema.Diagnostics](err); ok {
				httpjson.Error(reply, http.StatusConflict, problems.Render())
			} else if err != nil {
				httpjson.Error(reply, http.StatusConflict, err.Error())
			} else {
				httpjson.Write(reply, http.StatusOK, value)
			}
		})
	}
	for name, command := range w.commands() {
		handle(name, func(ctx context.Context, asked request) (any, error) {
			if name == "stop" || name == "run" {
				w.halt() // The loop may be waiting for a step that is being tried.
			}
			return nil, w.do(ctx, func() error { return command(asked) })
		})
	}
	handle("try", func(ctx context.Context, asked request) (any, error) {
		var result runner.StepResult
		err := w.do(ctx, func() error {
			p, err := w.pausedAt(asked.Pause)
			if err == nil {
				result, err = w.try(p, asked.Text)
			}
			return err
		})
		return map[string]any{"ok": result.OK, "error": result.Error, "warnings": result.Warnings}, err
	})
	handle("look", w.look)
	return mux
}

func (w *workbench) commands() map[string]func(request) error {
	change := func(work func(request)) func(request) error {
		return func(asked request) error {
			w.change(func() { work(asked) })
			return nil
		}
	}
	paused := func(work func(*pause, request) error) func(request) error {
		return func(asked request) error {
			p, err := w.pausedAt(asked.Pause)
			if err != nil {
				return err
			}
			return work(p, asked)
		}
	}
	failed := func(work func(failure, request) error) func(request) error {
		return func(asked request) error {
			found, err := failure{}, errors.New("that test is gone")
			w.read(func() {
				if t := w.testWith(asked.Test); t != nil {
					found, err = t.failureAt(asked.Step)
				}
			})
			if err != nil {
				return err
			}
			return work(found, asked)
		}
	}
	run := func(asked request) error {
		w.run(w.choose(func(t *test) bool { return slices.Contains(asked.Tests, t.ID) }))
		return nil
	}
	return map[string]func(request) error{
		"run": run, "stop": run,
		"undo":             func(request) error { return w.undo() },
		"watch":            change(func(asked request) { w.watch = asked.On }),
		"pause-on-failure": change(func(asked request) { w.pauseOnFailure = asked.On }),
		"breakpoint":       change(func(asked request) { w.toggleBreakpoint(asked.File, asked.Line) }),
		"continue":         paused(func(p *pause, _ request) error { w.goOn(p, false); return nil }),
		"step":             paused(func(p *pause, _ request) error { w.goOn(p, true); return nil }),
		"give-up":          paused(func(p *pause, _ request) error { w.giveUp(p); return nil }),
		"insert":           paused(func(p *pause, asked request) error { return w.keep(p, asked.Text, false) }),
		"replace":          paused(func(p *pause, asked request) error { return w.keep(p, asked.Text, true) }),
		"locator":          failed(func(step failure, asked request) error { return w.acceptLocator(step, asked.Text) }),
		"baseline":         failed(func(step failure, _ request) error { return w.acceptBaseline(step) }),
	}
}

// look answers with the paused page, as a step that has only snapshots.
func (w *workbench) look(_ context.Context, asked request) (any, error) {
	p, err := w.pausedAt(asked.Pause)
	if err != nil {
		return nil, err
	}
	var look runner.StepResult
	var shown view.Step
	err = p.do(func(ctx context.Context) { look.Trace = p.Look(ctx, asked.Text) })
	w.read(func() { shown = w.files.Steps([]runner.StepResult{look})[0] })
	return shown, err
}

func numberIn(r *http.Request) int {
	number, _ := strconv.Atoi(r.PathValue("number")) // Nothing has the number 0.
	return number
}

func (b *board) serveFile(w http.ResponseWriter, r *http.Request) {
	var file encoding.TextMarshaler
	b.read(func() {
		if number := numberIn(r); number > 0 && number <= len(b.files.List) {
			file = b.files.List[number-1]
		}
	})
	w.Header().Set("Content-Type", "text/plain")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if file != nil {
		text, _ := file.MarshalText() // The page says that it is missing.
		_, _ = w.Write(text)
	}
}
