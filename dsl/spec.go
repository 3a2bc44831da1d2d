package dsl

import (
	"context"
	"sync/atomic"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
)

const runningNodes = types.NodeTypeIt |
	types.NodeTypeBeforeEach | types.NodeTypeJustBeforeEach | types.NodeTypeAfterEach | types.NodeTypeJustAfterEach |
	types.NodeTypeBeforeAll | types.NodeTypeAfterAll | types.NodeTypeBeforeSuite | types.NodeTypeAfterSuite |
	types.NodeTypeSynchronizedBeforeSuite | types.NodeTypeSynchronizedAfterSuite

// nodeContext is that of the node that Ginkgo is running. A process runs one at a time.
var nodeContext atomic.Pointer[context.Context]

// A page outlives the node that opened it, so it cannot keep a context, and passing one to every
// call would drown the specs. Instead each node notes its own as it starts. Cleanup nodes inherit this.
func init() {
	note := ginkgo.AroundNode(func(ctx context.Context, body func(context.Context)) {
		nodeContext.Store(&ctx)
		defer doubted.reportLooks()
		body(ctx)
	})
	ginkgo.AddTreeConstructionNodeArgsTransformer(func(kind types.NodeType, _ ginkgo.Offset, text string, args []any) (string, []any, []error) {
		if kind.Is(runningNodes) {
			args = append(args[:len(args):len(args)], note)
		}
		return text, args, nil
	})
}

// specContext ends when the running node times out or is interrupted.
func specContext() context.Context {
	if ctx := nodeContext.Load(); ctx != nil {
		return *ctx
	}
	return context.Background()
}
