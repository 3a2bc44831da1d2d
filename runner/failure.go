package runner

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

// maxDetail is how many characters of one line of a failure are shown.
const maxDetail = 1000

// failure is why a step failed. It stays in parts until the run ends, because any of its text may
// yet turn out to be secret.
type failure struct {
	wire.Failure
	// key is the path within the step of the key to blame. place, once set, beats it.
	key   []string
	place schema.Position
	// unmet marks an expectation that is false, as opposed to one that could not be checked.
	unmet bool
	// final marks a failure that neither a retry nor a later step can get past.
	final bool
	// lasting marks a fault or a doubt, which looking again does not undo.
	lasting bool
	// interrupted marks a step that was cut short by the end of the run.
	interrupted bool
	// clues holds the telling lines of the evidence.
	clues []string
	// inner is the step that failed in a subflow or a login flow.
	inner *stepRecord
}

func failf(format string, args ...any) *failure {
	return &failure{Failure: wire.Failure{Message: fmt.Sprintf(format, args...)}}
}

func unmet(message, expected, seen string) *failure {
	return &failure{Failure: wire.Failure{Message: message, Expected: expected, Seen: seen}, unmet: true}
}

// failureOf keeps the place and the fix of a schema.Diagnostic. It returns nil for no error.
func failureOf(err error) *failure {
	if err == nil {
		return nil
	}
	if problems, ok := errors.AsType[schema.Diagnostics](err); ok && len(problems) > 0 {
		err = problems[0]
	}
	problem, ok := errors.AsType[schema.Diagnostic](err)
	if !ok {
		return failf("%v", err)
	}
	f := failf("%s", problem.Message)
	f.place = problem.Position
	if problem.Fix != "" {
		f.Details = []string{"fix: " + problem.Fix}
	}
	return f
}

// at blames a key of the step. It accepts nil.
func (f *failure) at(key ...string) *failure {
	if f != nil {
		f.key = key
	}
	return f
}

// timeoutError is the cause of a context that ran out of a flow's own time.
type timeoutError struct {
	what  string
	limit time.Duration
}

func (e timeoutError) Error() string { return fmt.Sprintf("%s timed out after %v", e.what, e.limit) }

// ended explains why ctx is done.
func ended(ctx context.Context) *failure {
	if timeout, ok := errors.AsType[timeoutError](context.Cause(ctx)); ok {
		return failf("%v", timeout)
	}
	f := failf("interrupted: %s", whyInterrupted(ctx))
	f.interrupted = true
	return f
}

// render returns the place and message, then on indented lines the source line, a caret and the details.
func (f *failure) render(mask func(string) string) string {
	message, rest, _ := strings.Cut(clip(mask(f.Message), maxDetail), "\n")
	var text strings.Builder
	if f.place.File != "" {
		text.WriteString(f.place.String() + ": ")
	}
	text.WriteString(message + "\n" + maskSource(f.place, mask).Excerpt())
	indent := func(label, lines string) {
		if lines != "" {
			text.WriteString("  " + label + strings.ReplaceAll(lines, "\n", "\n  "+strings.Repeat(" ", len(label))) + "\n")
		}
	}
	indent("", rest)
	indent("expected: ", clip(mask(f.Expected), maxDetail))
	indent("last seen: ", clip(mask(f.Seen), maxDetail))
	for _, detail := range f.Details {
		indent("", clip(mask(detail), maxDetail))
	}
	for _, clue := range f.clues {
		indent("", evidenceLine(clue, mask))
	}
	if f.inner != nil {
		indent("", f.inner.failure.render(mask))
	}
	return strings.TrimRight(text.String(), "\n ")
}

// maskSource masks a source line and keeps the column on what it pointed at.
func maskSource(place schema.Position, mask func(string) string) schema.Position {
	masked := mask(place.Source)
	if masked != place.Source && place.Col > 0 {
		line := []rune(place.Source)
		before := mask(string(line[:min(place.Col-1, len(line))]))
		place.Col = utf8.RuneCountInString(before) + 1
	}
	place.Source = secret.ConcealLine(masked)
	return place
}

// clip shortens text to a number of characters. Mask first, or half a secret may be left.
func clip(text string, limit int) string {
	count := 0
	for i := range text {
		if count++; count > limit {
			return text[:i] + "..."
		}
	}
	return text
}
