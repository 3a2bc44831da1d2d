package wire

import "context"

type flowKey struct{}

// ForFlow tells a browser's Open, through its context, the file and the name of the flow that the session is for.
func ForFlow(ctx context.Context, file, name string) context.Context {
	return context.WithValue(ctx, flowKey{}, [2]string{file, name})
}

// FlowOf returns what ForFlow was given.
func FlowOf(ctx context.Context) (file, name string) {
	flow, _ := ctx.Value(flowKey{}).([2]string)
	return flow[0], flow[1]
}
