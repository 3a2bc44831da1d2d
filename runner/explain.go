package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

// plainWords says what the errors mean whose own text tells a user nothing.
var plainWords = []struct {
	err   error
	words string
}{
	{io.ErrUnexpectedEOF, "the other side closed the connection partway through its answer"},
	{io.EOF, "the other side closed the connection without answering"},
	{context.DeadlineExceeded, "the time allowed for it ran out"},
	{context.Canceled, "it was cancelled"},
}

// explain returns the text of an error from a connection or a wait, with its cause in plain words.
func explain(err error) string {
	text := strings.TrimSpace(err.Error())
	for _, known := range plainWords {
		if start, found := strings.CutSuffix(text, known.err.Error()); found && errors.Is(err, known.err) {
			return start + known.words
		}
	}
	if text == "" {
		return fmt.Sprintf("an error with no message (%T)", err)
	}
	return text
}

// whyInterrupted is for a context that has ended other than by a flow's own timeout.
func whyInterrupted(ctx context.Context) string {
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, context.Canceled):
		return "the run was cancelled, by a signal or by its caller"
	case errors.Is(cause, context.DeadlineExceeded):
		return "the time that the run's caller allowed ran out"
	default:
		return explain(cause)
	}
}
