package wire

import "context"

// HandlerHost is a Session whose routes can be answered by a Go handler.
type HandlerHost interface {
	// Handle sends one of the operations that docs/protocol.md lists. It may overlap with a command, and with itself.
	Handle(ctx context.Context, params map[string]any, result any) error
}
