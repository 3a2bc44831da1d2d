package reporters

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/runner"
)

// What readers take: libxml2 refuses a value of 10 MB and gives up on big attributes that follow
// one another, GitLab refuses a file of 30 MB, and Jenkins cuts the middle out of long output.
const (
	junitPictureLimit  = 2 << 20
	junitPicturesLimit = 8 << 20
	junitTextLimit     = 40_000
	junitTextsLimit    = 8 << 20
	junitShortText     = 1000
	junitLastText      = 200
	junitStepLimit     = 100
)

// JUnitOptions adjusts JUnit.
type JUnitOptions struct {
	// Strict leaves out what the Jenkins xUnit plugin's junit-10.xsd forbids: inline pictures,
	// a test case's file and line, and the root's skipped and timestamp.
	Strict bool
	// Root is the folder that the paths of attachments start from, such as GitLab's CI_PROJECT_DIR.
	// If it is empty, or a file is outside it, the path stays as it is.
	Root string
}

// JUnit writes JUnit XML: a suite for each file, and a case for each flow or data row.
// Errors outside any flow become errored cases of a suite named flowctl.
func JUnit(w io.Writer, result *runner.Result, options JUnitOptions) error {
	j := junitWriter{printer: newPrinter(w), strict: options.Strict, root: options.Root, result: result}
	tests := testsOf(result.Flows...)
	errs := runErrors(result, tests)
	total := count(tests)
	total.errors += len(errs)

	j.printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"flowctl\"%s%s", total.attrs(), attr("time", seconds(result.MS)))
	if !j.strict {
		j.printf("%s%s", attr("skipped", strconv.Itoa(total.skipped)), j.timestamp())
	}
	j.printf(">\n")
	if len(errs) > 0 {
		j.errorSuite(errs)
	}
	for _, suite := range byFile(tests) {
		j.suite(suite)
	}
	j.printf("</testsuites>\n")
	return j.flush()
}

type junitWriter struct {
	*printer
	strict       bool
	root         string
	result       *runner.Result
	pictureBytes int
	textBytes    int
}

func byFile(tests []test) [][]test {
	var suites [][]test
	index := map[string]int{}
	for _, t := range tests {
		file := oneLine(t.Flow.File)
		if _, ok := index[file]; !ok {
			index[file] = len(suites)
			suites = append(suites, nil)
		}
		suites[index[file]] = append(suites[index[file]], t)
	}
	return suites
}

func (j *junitWriter) errorSuite(errs []string) {
	j.printf("  <testsuite name=\"flowctl\"%s skipped=\"0\" time=\"0.000\"%s>\n", tally{errors: len(errs)}.attrs(), j.timestamp())
	names := uniqueNames{}
	for _, text := range errs {
		j.printf("    <testcase%s classname=\"flowctl\" time=\"0.000\">\n", attr("name", names.claim("run")))
		j.outcome("error", "run", text)
		j.printf("    </testcase>\n")
	}
	j.printf("  </testsuite>\n")
}

func (j *junitWriter) suite(tests []test) {
	file, total := oneLine(tests[0].Flow.File), count(tests)
	j.printf("  <testsuite%s%s%s%s%s%s>\n", attr("name", file), total.attrs(), attr("skipped", strconv.Itoa(total.skipped)),
		attr("time", seconds(total.ms)), j.timestamp(), attr("file", file))
	j.printf("    <properties>\n")
	j.printf("      <property name=\"browser\"%s/>\n", attr("value", j.result.Browser))
	j.printf("      <property name=\"seed\" value=\"%d\"/>\n", j.result.Seed)
	if shard := j.result.Shard; shard != nil {
		j.printf("      <property name=\"shard\" value=\"%d/%d\"/>\n", shard.Index, shard.Total)
	}
	if total.doubted > 0 {
		j.printf("      <property name=\"tests_with_doubts\" value=\"%d\"/>\n", total.doubted)
	}
	j.printf("    </properties>\n")
	names := uniqueNames{}
	for _, t := range tests {
		j.testcase(t, names.claim(t.name()), file)
	}
	j.printf("  </testsuite>\n")
}

func (j *junitWriter) testcase(t test, name, file string) {
	j.printf("    <testcase%s%s%s", attr("name", name), attr("classname", file), attr("time", seconds(t.MS)))
	if !j.strict {
		j.printf("%s", attr("file", file))
		if line := t.line(); line > 0 {
			j.printf(" line=\"%d\"", line)
		}
	}
	j.printf(">\n")
	if !j.strict {
		j.pictures(t)
	}
	steps := strings.Join(lastLines(stepLines(t.Steps), junitStepLimit), "\n")
	switch {
	case t.Status == runner.Skipped:
		j.printf("      <skipped%s/>\n", attr("message", clip(t.Reason, junitShortText)))
	case t.Status == runner.Interrupted:
		j.outcome("error", "interrupted", failureText(t, steps))
	case !t.ok():
		j.outcome("failure", "failed", failureText(t, steps))
	}
	j.attempts(t)
	j.output(t, steps)
	j.printf("    </testcase>\n")
}

func failureText(t test, steps string) string {
	text := strings.Join(t.problems(), "\n\n")
	if evidence := t.evidence(); evidence != "" {
		text += "\n\n" + evidence
	}
	if steps != "" {
		text += "\n\nSteps:\n" + indent(steps, "  ")
	}
	return text
}

func (j *junitWriter) outcome(element, kind, text string) {
	j.printf("      <%s%s%s>%s</%s>\n", element, attr("type", kind), j.message(text), j.text(text), element)
}

// attempts writes the earlier tries as Maven's Surefire does, whose form Jenkins reads.
func (j *junitWriter) attempts(t test) {
	element := "rerunFailure"
	if t.ok() {
		element = "flakyFailure"
	}
	for _, try := range t.tries() {
		text := failureText(try, strings.Join(lastLines(stepLines(try.Steps), junitStepLimit), "\n"))
		j.printf("      <%s type=\"failed\"%s>\n", element, j.message(text))
		j.printf("        <stackTrace>%s</stackTrace>\n      </%s>\n", j.text(text), element)
	}
}

func (j *junitWriter) message(text string) string {
	message := attr("message", clip(firstLine(text), min(j.textLimit(), junitShortText)))
	j.textBytes += len(message)
	return message
}

func (j *junitWriter) pictures(t test) {
	written := 0
	seen := map[*runner.Picture]bool{nil: true}
	for _, step := range t.firstFailure().failuresFirst() {
		// The pictures of passed tests must not use up the room that later failures need.
		if seen[step.Picture] || (t.ok() && j.pictureBytes > junitPicturesLimit/4) {
			continue
		}
		seen[step.Picture] = true
		url, err := step.Picture.MarshalText()
		if err != nil || len(url) > junitPictureLimit || j.pictureBytes+len(url) > junitPicturesLimit {
			continue // system-out still names its file
		}
		j.pictureBytes += len(url)
		name := "attachment"
		if written == 0 {
			j.printf("      <properties>\n")
		} else {
			name += strconv.Itoa(written)
		}
		written++
		j.printf("        <property name=\"%s\" value=\"%s\"/>\n", name, url)
	}
	if written > 0 {
		j.printf("      </properties>\n")
	}
}

// A page's text must not make CI publish a file of the page's choosing.
var defuseAttachments = strings.NewReplacer("[[ATTACHMENT|", "[ [ATTACHMENT|")

func (j *junitWriter) output(t test, steps string) {
	var out, log strings.Builder
	paths := t.attachments()
	for _, try := range t.tries() {
		paths = append(paths, try.attachments()...)
	}
	for _, path := range paths {
		out.WriteString("[[ATTACHMENT|" + xmlText.Replace(oneLine(fileio.InCheckout(j.root, path))) + "]]\n")
	}
	if t.Flow.Browser != "" && t.Flow.Browser != j.result.Browser {
		log.WriteString("browser: " + t.Flow.Browser + "\n")
	}
	// The doubts come first, since the end of a long text is cut.
	warnings, doubted := t.warnings(), len(t.doubts())
	for _, warning := range warnings[:doubted] {
		log.WriteString("warning: " + warning + "\n")
	}
	for _, diagnostic := range t.Flow.Diagnostics {
		log.WriteString(diagnostic + "\n")
	}
	for _, warning := range warnings[doubted:] {
		log.WriteString("warning: " + warning + "\n")
	}
	if t.ok() && steps != "" && j.textBytes < junitTextsLimit/2 {
		log.WriteString(steps + "\n")
	}
	out.WriteString(j.text(log.String()))
	if out.Len() > 0 {
		j.printf("      <system-out>%s</system-out>\n", out.String())
	}
}

// text escapes an element's content, and keeps it short once the report has grown large.
func (j *junitWriter) text(text string) string {
	escaped := xmlText.Replace(defuseAttachments.Replace(clip(diag.Harmless(text), j.textLimit())))
	j.textBytes += len(escaped)
	return escaped
}

func (j *junitWriter) textLimit() int {
	switch {
	case j.textBytes > junitTextsLimit*3/2:
		return junitLastText
	case j.textBytes > junitTextsLimit:
		return junitShortText
	}
	return junitTextLimit
}

func (j *junitWriter) timestamp() string {
	return attr("timestamp", j.result.Started.UTC().Format("2006-01-02T15:04:05Z"))
}

var (
	xmlText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	xmlAttr = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
)

func attr(name, value string) string {
	return " " + name + `="` + xmlAttr.Replace(oneLine(value)) + `"`
}

func seconds(ms int64) string { return fmt.Sprintf("%.3f", float64(ms)/1000) }

func (t tally) attrs() string {
	return fmt.Sprintf(` tests="%d" failures="%d" errors="%d"`, t.total(), t.failed, t.interrupted+t.errors)
}
