package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

const (
	defaultMaxPasses = 100
	maxItems         = 10_000
	// maxFailedPasses ends a loop whose steps carry on after failing, since each failure has its evidence.
	maxFailedPasses = 20
	maxItemText     = 60
)

// loop plays a block's passes.
type loop struct {
	*stepRun
	passes passList
	// first is the failure of the first pass that failed.
	first  *failure
	failed int
}

func (s *stepRun) forEach(ctx context.Context) *failure {
	items, element := s.args.list("for_each"), s.args.child("for_each").child("element")
	var areas []area
	if element != nil {
		var f *failure
		if items, areas, f = s.pinElements(ctx, s.blockScope().area.narrow(element)); f != nil {
			return f.at("for_each", "element")
		}
	}
	if len(items) == 0 && !s.args.flag("allow_empty") {
		f := failf("for_each has no items, so its steps checked nothing").at("for_each")
		f.Details = []string{"fix: if that may happen, add allow_empty: true"}
		return f
	}
	l := &loop{stepRun: s}
	for i, item := range items {
		inner := s.blockScope()
		inner.vars[s.step.Item()], inner.vars["index"] = item, float64(i)
		inner.markSecret(s.record.shortSecrets)
		if areas != nil {
			inner.area = areas[i]
		}
		if !l.pass(ctx, inner, keys{s.step.Item(): item}) {
			break
		}
	}
	return l.end(nil)
}

// pinElements returns the text of each visible match, and an area that stays with that element when others come and go.
func (s *stepRun) pinElements(ctx context.Context, element keys) (texts []any, areas []area, f *failure) {
	id := rand.Text()
	command := s.command("pin", keys{"id": id, "allow_empty": s.args.flag("allow_empty"), "max": maxItems})
	command.Target = element
	result, f := s.resultOf(s.send(ctx, command, 0))
	texts, _ = result.([]any)
	alike := map[any]int{}
	for _, text := range texts {
		alike[text]++
	}
	for i, text := range texts {
		pin := keys{"id": id, "index": i, "text": text, "count": len(texts), "twins": alike[text] > 1}
		areas = append(areas, area{"within": map[string]any(jsonvalue.Merged(element, keys{"pin": pin}))})
	}
	return texts, areas, f
}

func (s *stepRun) while(ctx context.Context) *failure {
	l, limit := &loop{stepRun: s}, s.args.number("max", defaultMaxPasses)
	for {
		holds, f := s.condition(ctx, "while", s.step.While)
		switch {
		case f != nil || !holds:
			return l.end(f)
		case int64(l.passes.count) == limit:
			f = failf("while is still true after %d passes", limit).at("while")
			f.Details = []string{"fix: if so many are meant, raise max"}
			return l.end(f)
		case !l.pass(ctx, s.blockScope(), nil):
			return l.end(nil)
		}
	}
}

// pass plays the steps once, and reports whether the loop goes on.
func (l *loop) pass(ctx context.Context, inner *scope, item keys) bool {
	number := l.passes.count + 1
	record := &stepRecord{
		StepResult: StepResult{ID: fmt.Sprintf("%s#%d", l.step.ID, number), Do: "pass", Line: l.step.Line, Row: l.record.Row, Phase: l.record.Phase},
		args:       item, shortSecrets: slices.Clip(l.record.shortSecrets),
	}
	what := fmt.Sprintf("pass %d", number)
	if item != nil {
		what += " (" + clip(summarise(item, l.scope.secrets.maskerFor(record.shortSecrets)), maxItemText) + ")"
	}
	started := l.player.clock.elapsed()
	f := l.playInside(ctx, record, inner, l.step.Steps, what)
	record.OK, record.URL, record.MS = f == nil, l.page.url, (l.player.clock.elapsed() - started).Milliseconds()
	if f != nil {
		f.place, record.failure, l.first = l.step.Position(), f, cmp.Or(l.first, f)
		l.failed++
	}
	l.passes.add(record)
	return l.carriedOn && l.failed < maxFailedPasses
}

// end nests the passes in the block's record. f is what ended the loop, if no pass did.
func (l *loop) end(f *failure) *failure {
	l.record.Skipped = l.passes.count == 0 && f == nil && !l.step.Has("expect")
	l.carriedOn = l.carriedOn && f == nil
	adopted := l.record.adopt(l.passes.records, "")
	if adopted == nil {
		return f
	}
	adopted.Message, adopted.inner = l.first.Message, l.first.inner
	if l.failed > 1 {
		adopted.Details = []string{fmt.Sprintf("%d of the %d passes that ran failed", l.failed, l.passes.count)}
	}
	return adopted
}
