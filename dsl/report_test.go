//go:build unix

package dsl_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

// These specs are meant to fail, so only the child process of TestReports has them.
var _ = childDir != "" && Describe("child", Label("child"), func() {
	It("plain", func() {
		page := shop()
		page.Text("Fetch").Click()
		page.Should(HaveConsole("it broke"))
		Expect(1).To(Equal(2))
	})
	It("step", func() { shop().Text("Pya").Click(briefly) })
	It("doubtful", func() { doubtfulPage().Should(ContainText("Orders")) })
	Describe("slow", func() {
		var page *Page
		BeforeEach(func() { page = shop() })
		It("timeout", func(SpecContext) { page.Should(HaveTitle("never"), Timeout(time.Minute)) }, NodeTimeout(200*time.Millisecond))
	})
	DescribeFlows(func() *Browser { return browser }, "testdata/flows", "testdata/{broken,failing}/*.yaml", "testdata/none/*.yaml")
	It("interrupt", Serial, func() {
		page := shop()
		Expect(syscall.Kill(os.Getpid(), syscall.SIGINT)).To(Succeed())
		page.Wait(time.Minute)
	})
})

func TestReports(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	g, dir := NewWithT(t), t.TempDir()
	// Chromium's socket needs a short path.
	scratch, err := os.MkdirTemp("", "dsl")
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { _ = os.RemoveAll(scratch) })
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=TestDSL", "-ginkgo.label-filter=child", "-ginkgo.no-color",
		"-ginkgo.timeout=2m", "-ginkgo.json-report="+dir+"/report.json", "-ginkgo.junit-report="+dir+"/junit.xml")
	child.Env = append(os.Environ(), "DSL_TEST_CHILD="+dir, "TMPDIR="+scratch)
	output, err := child.CombinedOutput()
	t.Log(string(output))
	g.Expect(err).To(HaveOccurred())

	var reports []types.Report
	g.Expect(json.Unmarshal([]byte(read(g, dir+"/report.json")), &reports)).To(Succeed())
	spec := func(name string) types.SpecReport {
		for _, report := range reports[0].SpecReports {
			if strings.Contains(report.LeafNodeText, name) && report.ContainerHierarchyTexts[0] == "child" {
				return report
			}
		}
		t.Fatalf("there is no spec %q", name)
		return types.SpecReport{}
	}
	junit := read(g, dir+"/junit.xml")
	for name, state := range map[string]types.SpecState{
		"plain": types.SpecStateFailed, "step": types.SpecStateFailed, "timeout": types.SpecStateTimedout,
		"wrong.yaml": types.SpecStateFailed,
	} {
		report := spec(name)
		g.Expect(report.State).To(Equal(state), name)
		g.Expect(report.RunTime).To(BeNumerically("<", 30*time.Second), "%s outlived its deadline", name)
		var entries string
		for _, entry := range report.ReportEntries {
			entries += entry.StringRepresentation() + "\n"
		}
		found := regexp.MustCompile(`\[\[ATTACHMENT\|(.*)]]`).FindAllStringSubmatch(entries, -1)
		g.Expect(found).To(HaveLen(1), name)
		g.Expect(read(g, found[0][1])).To(HavePrefix("\x89PNG"))
		g.Expect(junit).To(ContainSubstring(found[0][0]))
	}
	g.Expect(spec("plain").ReportEntries).To(ContainElement(WithTransform(types.ReportEntry.StringRepresentation, ContainSubstring("it broke"))))
	g.Expect(spec("interrupt").State).To(Equal(types.SpecStateInterrupted))

	g.Expect(spec("doubtful").State).To(Equal(types.SpecStatePassed))
	g.Expect(string(output)).To(And(ContainSubstring(doubt), MatchRegexp(`Specs with doubts.*\n\s*1\n`)))

	member := spec("member (row 2)")
	g.Expect(member.State).To(Equal(types.SpecStatePassed))
	g.Expect(member.LeafNodeLabels).To(ContainElements("smoke", "team-shop"))
	g.Expect(member.IsSerial).To(BeTrue())
	g.Expect(member.LeafNodeLocation.FileName).To(HaveSuffix("member.yaml"))
	g.Expect(spec("wrong.yaml").Failure.Message).To(MatchRegexp(`^testdata/failing/wrong.yaml:\d+: `))
	g.Expect(spec("skipped.yaml").Failure.Message).To(Equal("not today"))
	g.Expect(spec("are valid").Failure.Message).To(And(ContainSubstring("typo.yaml:2:"), ContainSubstring("no flow file matches")))
	g.Expect(junit).NotTo(ContainSubstring("checkout.yaml"))

	// A browser's profile is removed only once its process has gone.
	g.Expect(filepath.Glob(scratch + "/*/*")).To(BeEmpty())
}

func read(g Gomega, path string) string {
	content, err := os.ReadFile(path)
	g.Expect(err).NotTo(HaveOccurred())
	return string(content)
}
