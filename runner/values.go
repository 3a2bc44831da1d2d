package runner

import (
	"context"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wait"
)

// keys is a map of the flow language, expanded and typed by the schema.
type keys map[string]any

// arg is one key of an action. generated.go has a struct of them for each action.
type arg[T any] struct {
	name  string
	value T
	given bool
}

func argOf[T any](k keys, name string) arg[T] {
	value, typed := k[name].(T)
	if text, isText := any(&value).(*string); isText && !typed {
		*text = k.text(name)
	}
	return arg[T]{name, value, k.has(name)}
}

func (a arg[T]) or(fallback T) T {
	if a.given {
		return a.value
	}
	return fallback
}

func (k keys) has(name string) bool {
	_, ok := k[name]
	return ok
}

func (k keys) text(name string) string {
	if k[name] == nil {
		return ""
	}
	return jsonvalue.Text(k[name])
}

func (k keys) flag(name string) bool { return k[name] == true }

func (k keys) number(name string, fallback int64) int64 {
	if n, ok := k[name].(float64); ok {
		return int64(n)
	}
	return fallback
}

func (k keys) child(name string) keys {
	child, _ := k[name].(map[string]any)
	return child
}

// children returns the maps in a list.
func (k keys) children(name string) []map[string]any { return jsonvalue.List[map[string]any](k[name]) }

func (k keys) list(name string) []any {
	list, _ := k[name].([]any)
	return list
}

func (k keys) only(names ...string) keys {
	picked := keys{}
	for _, name := range names {
		if k.has(name) {
			picked[name] = k[name]
		}
	}
	return picked
}

func (k keys) without(names ...string) keys {
	rest := jsonvalue.Merged(k)
	for _, name := range names {
		delete(rest, name)
	}
	return rest
}

func millis(ms int64) time.Duration { return time.Duration(ms) * time.Millisecond }

// msUntil is never negative.
func msUntil(deadline time.Time) int64 { return max(time.Until(deadline).Milliseconds(), 0) }

func pause(ctx context.Context, duration time.Duration) *failure {
	if duration > 0 && !wait.Sleep(ctx.Done(), duration) {
		return ended(ctx)
	}
	return nil
}
