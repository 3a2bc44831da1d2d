package dsl

import (
	"bytes"
	"context"
	"runtime/debug"
	"sync/atomic"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
)

const runningNodes = types.NodeTypeIt |
	types.NodeTypeBeforeEach | types.NodeTypeJustBeforeEach | types.NodeTypeAfterEach | types.NodeTypeJustAfterEach |
	types.NodeTypeBeforeAll | types.NodeTypeAfterAll | types.NodeTypeBeforeSuite | types.NodeTypeAfterSuite |
	types.NodeTypeSynchronizedBeforeSuite | types.NodeTypeSynchronizedAfterSuite

const ginkgoPrefix = "github.com/onsi/ginkgo/"

var (
	// nodeContext is that of the node that Ginkgo is running. A process runs one at a time.
	nodeContext  atomic.Pointer[context.Context]
	nodesRunning atomic.Int32
	specDoubts   doubtLog
)

// A page outlives the node that opened it, so it cannot keep a context, and passing one to every
// call would drown the specs. Instead each node notes its own as it starts. Cleanup nodes inherit this.
func init() {
	note := ginkgo.AroundNode(func(ctx context.Context, body func(context.Context)) {
		nodeContext.Store(&ctx)
		nodesRunning.Add(1)
		defer nodesRunning.Add(-1)
		defer specDoubts.reportLooks(ginkgoSpec{})
		body(ctx)
	})
	ginkgo.AddTreeConstructionNodeArgsTransformer(func(kind types.NodeType, _ ginkgo.Offset, text string, args []any) (string, []any, []error) {
		if kind.Is(runningNodes) {
			args = append(args[:len(args):len(args)], note)
		}
		return text, args, nil
	})
}

// inGinkgo also looks at the stack, for a node that was declared before this package's init.
func inGinkgo() bool {
	return nodesRunning.Load() > 0 || bytes.Contains(debug.Stack(), []byte(ginkgoPrefix))
}

// ginkgoSpec is whichever spec is running.
type ginkgoSpec struct{}

func (ginkgoSpec) context() context.Context {
	if ctx := nodeContext.Load(); ctx != nil {
		return *ctx
	}
	return context.Background()
}

func (ginkgoSpec) name() string {
	report := ginkgo.CurrentSpecReport()
	if text := report.FullText(); text != "" {
		return text
	}
	return report.LeafNodeType.String()
}

func (ginkgoSpec) fail(message string) { ginkgo.Fail(message, framesToCaller()) }
func (ginkgoSpec) skip(reason string)  { ginkgo.Skip(reason, framesToCaller()) }
func (ginkgoSpec) cleanUp(f func())    { ginkgo.DeferCleanup(f) }
func (ginkgoSpec) onFailure(f func())  { ginkgo.DeferOnFailure(f) }
func (ginkgoSpec) doubts() *doubtLog   { return &specDoubts }

func (ginkgoSpec) failure() (string, bool) {
	report := ginkgo.CurrentSpecReport()
	return report.Failure.Message, report.Failed()
}

func (ginkgoSpec) note(title, text string, always bool) {
	switch {
	case title == warningTitle:
		ginkgo.GinkgoWriter.Println(title + ": " + text)
	case always:
		ginkgo.AddReportEntry(title, text, ginkgo.ReportEntryVisibilityAlways, ginkgo.Offset(framesToCaller()))
	default:
		ginkgo.AddReportEntry(title, text, ginkgo.ReportEntryVisibilityFailureOrVerbose, ginkgo.Offset(framesToCaller()))
	}
}

func ginkgoWorker() int { return ginkgo.GinkgoParallelProcess() - 1 }
