package link

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/coder/websocket"
)

// Handler takes a request and returns the work that answers it. Handlers are called in the order
// of the requests and must not block; each piece of work has a goroutine of its own.
type Handler func(method string, params json.RawMessage) func(context.Context) (any, error)

// Answer is the other end of a Link. It returns once the socket has ended and the work, which that cancels, has too.
func Answer(socket *websocket.Conn, handle Handler) {
	socket.SetReadLimit(readLimit)
	var work sync.WaitGroup
	defer work.Wait()
	all, cancelAll := context.WithCancel(context.Background())
	defer cancelAll()
	defer func() { _ = socket.CloseNow() }()
	var running sync.Map
	for {
		var received struct {
			ID, Cancel int64
			Method     string
			Params     json.RawMessage
		}
		if _, data, err := socket.Read(all); err != nil || json.Unmarshal(data, &received) != nil {
			return
		}
		if received.Cancel != 0 {
			if cancel, ok := running.Load(received.Cancel); ok {
				cancel.(context.CancelFunc)()
			}
			continue
		}
		ctx, cancel := context.WithCancel(all)
		running.Store(received.ID, cancel)
		answer := handle(received.Method, received.Params)
		work.Go(func() {
			defer cancel()
			defer running.Delete(received.ID)
			result, err := answer(ctx)
			reply := map[string]any{"id": received.ID, "result": result}
			if err != nil {
				reply = map[string]any{"id": received.ID, "error": err.Error()}
			}
			if Write(socket, reply) != nil {
				_ = socket.CloseNow() // The caller would wait for ever.
			}
		})
	}
}
