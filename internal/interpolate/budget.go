package interpolate

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// MaxBytes bounds what aliases, and what references, may expand to.
const MaxBytes = 64 << 20

// itemBytes is what an item of a list or map takes beside its text, so that empty ones count too.
const itemBytes = 32

// ErrTooLarge refuses an expansion that would overdraw its Budget.
var ErrTooLarge = errors.New("the values expand past the limit of 64 MiB")

// TooLarge returns ErrTooLarge as a problem at a place.
func TooLarge(at diag.Position) diag.Diagnostic {
	return diag.Diagnostic{Position: at, Message: ErrTooLarge.Error(), Fix: "let fewer vars and fixtures repeat one another"}
}

// IsTooLarge reports whether a problem came from TooLarge.
func IsTooLarge(problem diag.Diagnostic) bool { return problem.Message == ErrTooLarge.Error() }

// Budget counts what a group of expansions has produced. Its zero value has MaxBytes to spend.
type Budget struct{ spent int }

// Spend counts a value as if it were written out, and reports whether the budget covers it.
// A value whose parts are shared may be far larger than its memory, so counting stops at the limit.
func (b *Budget) Spend(value any) bool {
	switch value := value.(type) {
	case string:
		b.spent += len(value)
	case json.Number:
		b.spent += len(value)
	case []any:
		for _, item := range value {
			if b.spent += itemBytes; !b.Spend(item) {
				return false
			}
		}
	case map[string]any:
		for key, item := range value {
			if b.spent += itemBytes + len(key); !b.Spend(item) {
				return false
			}
		}
	}
	return b.spent <= MaxBytes
}

// Expand replaces each reference with its value and each "$${" with "${". Its error is an *Error or
// ErrTooLarge, which comes before any of the text is built.
func (b *Budget) Expand(text string, lookup Lookup) (string, error) {
	if !strings.Contains(text, "${") {
		return text, nil
	}
	references := Find(text)
	values := make([]any, len(references))
	for i, r := range references {
		var err error
		if values[i], err = r.Value(lookup); err != nil {
			return "", err
		}
		if !b.Spend(values[i]) {
			return "", ErrTooLarge
		}
	}
	parts, done := make([]string, 0, 2*len(references)+1), 0
	for i, r := range references {
		parts = append(parts, strings.ReplaceAll(text[done:r.Start], "$${", "${"), jsonvalue.Text(values[i]))
		done = r.End
	}
	return strings.Join(append(parts, strings.ReplaceAll(text[done:], "$${", "${")), ""), nil
}
