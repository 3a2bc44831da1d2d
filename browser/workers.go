package browser

import "context"

// workerStarted lets a shared or service worker run once the extension listens to it. Those of no flow run at once.
func (in *instance) workerStarted(owner *browserContext, pipeSession, targetID string, shared bool) {
	if owner != nil {
		in.attempt(func(ctx context.Context) error {
			return in.ask(ctx, "adoptWorker", object{"session": owner.id, "targetId": targetID, "shared": shared}, nil)
		})
	}
	in.attempt(func(ctx context.Context) error {
		return in.process.Conn.Call(ctx, pipeSession, "Runtime.runIfWaitingForDebugger", nil, nil)
	})
	in.attempt(func(ctx context.Context) error {
		return in.call(ctx, "Target.detachFromTarget", object{"sessionId": pipeSession}, nil)
	})
}
