// Package wait waits for a time, for work to end, or for a value to change.
package wait

import (
	"sync"
	"time"
)

// Sleep waits for a time, and returns false if stop is closed first.
func Sleep(stop <-chan struct{}, span time.Duration) bool {
	select {
	case <-time.After(span):
		return true
	case <-stop:
		return false
	}
}

// Go starts work in a goroutine, and returns a channel that closes when it has ended.
func Go(work func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	return done
}

// Value is a value whose changes can be waited for. It is safe for concurrent use, and its zero value is ready.
type Value[T any] struct {
	mu      sync.Mutex
	value   T
	changed chan struct{}
}

// Get returns the value, and a channel that closes at the next Update.
func (v *Value[T]) Get() (T, <-chan struct{}) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.changed == nil {
		v.changed = make(chan struct{})
	}
	return v.value, v.changed
}

// Update changes the value. Callers of Get may still hold its slices, so change must copy one to alter its items.
func (v *Value[T]) Update(change func(*T)) {
	v.mu.Lock()
	defer v.mu.Unlock()
	change(&v.value)
	if v.changed != nil {
		close(v.changed)
		v.changed = nil
	}
}
