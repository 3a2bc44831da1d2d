package reporters_test

import (
	"encoding/xml"
	"strings"
	"testing"
)

func TestXmllintReadsAnyText(t *testing.T) {
	for _, format := range []string{"junit.xml", "strict.xml"} {
		if out, ok := readWith(t, render(t, format, merged(anyTexts(300))), "xmllint", "--noout", "-"); !ok || out != "" {
			t.Errorf("%s: %s", format, out)
		}
	}
}

func TestXmllintFindsTheTextAgain(t *testing.T) {
	const want = `登录 # SKIP ]]> <&"'> \ \x1b[31m\x00`
	for _, path := range []string{"//testcase[failure]/@name", "//failure"} {
		if out, _ := readWith(t, render(t, "junit.xml", sample(awkward)), "xmllint", "--xpath", "string("+path+")", "-"); !strings.Contains(out, want) {
			t.Errorf("%s is %q", path, out)
		}
	}
}

func TestJUnitCountsAndNamesHoldForAnyText(t *testing.T) {
	texts := anyTexts(300)
	var report struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Cases    []struct {
			Name   string `xml:"name,attr"`
			Class  string `xml:"classname,attr"`
			Output string `xml:"system-out"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(render(t, "junit.xml", merged(texts))), &report); err != nil {
		t.Fatal(err)
	}
	names := map[[2]string]bool{}
	for _, c := range report.Cases {
		names[[2]string{c.Class, c.Name}] = true
		if strings.Contains(c.Output, "[[ATTACHMENT|/etc") {
			t.Errorf("a page's text named an attachment: %s", c.Output)
		}
	}
	if n := len(texts); report.Tests != 8*n || len(names) != 8*n || report.Failures != 2*n || report.Errors != 2*n {
		t.Errorf("%d samples gave %d tests, %d names, %d failures, %d errors", n, report.Tests, len(names), report.Failures, report.Errors)
	}
}

func TestJUnitStaysWithinWhatReadersTake(t *testing.T) {
	for _, size := range []struct{ rows, pictureBytes int }{{300, 200_000}, {20, 1_500_000}, {1, 11 << 20}} {
		result := manyFailures(size.rows, size.pictureBytes)
		long := strings.Repeat("<", 50_000)
		for i := range result.Flows[0].Steps {
			result.Flows[0].Steps[i].Error = long
		}
		report := render(t, "junit.xml", result)
		if files := strings.Count(report, "[[ATTACHMENT|f.png]]"); len(report) > 25<<20 || files != size.rows {
			t.Errorf("%+v: %d MB, naming %d files", size, len(report)>>20, files)
		}
		if out, ok := readWith(t, report, "xmllint", "--noout", "-"); !ok {
			t.Errorf("%+v: %.300s", size, out)
		}
	}
}
