package reporters

import (
	"io"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/runner"
)

// tapTextLimit keeps a quoted string, even with every character escaped, under the 65,534 at which prove gives up.
const tapTextLimit = 30_000

// TAP writes TAP version 13: a test point for each flow or data row, with its steps as a subtest.
// Errors outside any flow become failed test points.
func TAP(w io.Writer, result *runner.Result) error {
	t := tapWriter{newPrinter(w)}
	tests := testsOf(result.Flows...)
	errs := runErrors(result, tests)
	t.printf("TAP version 13\n1..%d\n", len(errs)+len(tests))
	names := uniqueNames{}
	for i, text := range errs {
		t.printf("not ok %d - %s\n", i+1, names.claim("flowctl run"))
		t.diagnostics("", []tapField{{"message", text}, {"severity", "error"}}, nil)
	}
	for i, test := range tests {
		t.test(len(errs)+i+1, names.claim(tapName(test.Flow.File+" > "+test.name())), test)
	}
	if doubted := count(tests).doubted; doubted > 0 {
		t.printf("# %d with doubts\n", doubted)
	}
	if shard := result.Shard; shard != nil {
		t.printf("# shard %d/%d\n", shard.Index, shard.Total)
	}
	if result.Browser != "" {
		t.printf("# browser %s\n", oneLine(result.Browser))
	}
	t.printf("# seed %d\n", result.Seed)
	return t.flush()
}

type tapWriter struct{ *printer }

type tapField struct{ key, value string }

func (t tapWriter) test(number int, name string, test test) {
	t.subtest("", name, test.Steps)
	// The steps have them too, but some readers pass over subtests.
	doubted := tapField{"doubts", test.doubtLines()}
	switch {
	case test.Status == runner.Skipped:
		t.printf("ok %d - %s # %s\n", number, name, strings.TrimSpace("SKIP "+tapName(test.Reason)))
	case test.Status == runner.Flaky:
		t.printf("ok %d - %s\n", number, name)
		t.diagnostics("", append([]tapField{{"status", "flaky"}, doubted}, attemptFields(test)...), test.firstFailure().failurePicture())
	case test.ok():
		t.printf("ok %d - %s\n", number, name)
		t.diagnostics("", []tapField{doubted}, nil)
	default:
		t.printf("not ok %d - %s\n", number, name)
		t.diagnostics("", append([]tapField{
			{"message", strings.Join(test.problems(), "\n\n")},
			{"severity", "fail"},
			{"status", string(test.Status)},
			{"file", test.Flow.File},
			{"browser", test.Flow.Browser},
			{"evidence", test.evidence()},
			doubted,
		}, attemptFields(test)...), test.failurePicture())
	}
}

func attemptFields(t test) []tapField {
	var fields []tapField
	for i, try := range t.tries() {
		fields = append(fields, tapField{"attempt_" + strconv.Itoa(i+1), strings.Join(try.problems(), "\n\n")})
	}
	return fields
}

func (t tapWriter) subtest(margin, name string, steps []runner.StepResult) {
	if len(steps) == 0 {
		return
	}
	t.printf("%s# Subtest: %s\n", margin, name)
	margin += "    "
	t.printf("%s1..%d\n", margin, len(steps))
	for i, step := range steps {
		title := tapName(stepTitle(step))
		t.subtest(margin, title, step.Steps)
		fields := []tapField{{"warnings", strings.Join(step.Warnings, "\n")}, {"attachments", strings.Join(step.Attachments, "\n")}}
		switch {
		case step.Skipped:
			t.printf("%sok %d - %s # SKIP\n", margin, i+1, title)
			t.diagnostics(margin, fields, nil)
		case step.OK:
			t.printf("%sok %d - %s\n", margin, i+1, title)
			t.diagnostics(margin, fields, step.Picture)
		default:
			t.printf("%snot ok %d - %s\n", margin, i+1, title)
			// The picture goes with the test's own point, which is all that some readers show.
			t.diagnostics(margin, append([]tapField{{"message", step.Error}, {"url", step.URL}}, fields...), nil)
		}
	}
}

// diagnostics writes a YAML block of one-line quoted strings, the only kind that Perl's prove reads in full.
func (t tapWriter) diagnostics(margin string, fields []tapField, picture *runner.Picture) {
	var lines []string
	for _, field := range fields {
		if field.value != "" {
			lines = append(lines, field.key+`: "`+yamlQuoted.Replace(clip(diag.Harmless(field.value), tapTextLimit))+`"`)
		}
	}
	if picture != nil {
		if url, err := picture.MarshalText(); err == nil {
			lines = append(lines, "screenshot: '"+string(url)+"'")
		}
	}
	if len(lines) == 0 {
		return
	}
	t.printf("%s  ---\n", margin)
	for _, line := range lines {
		t.printf("%s  %s\n", margin, line)
	}
	t.printf("%s  ...\n", margin)
}

var (
	tapEscapes = strings.NewReplacer(`\`, `\\`, "#", `\#`)
	yamlQuoted = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`)
)

func tapName(text string) string {
	name := tapEscapes.Replace(strings.TrimSpace(oneLine(text)))
	if strings.HasSuffix(name, "{") {
		return name + "…" // to tap-parser, a final brace opens a subtest
	}
	return name
}
