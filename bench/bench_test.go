package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyACompleteReportOfPassesCounts(t *testing.T) {
	for cases, wantOK := range map[string]bool{
		`<testcase/><testcase/>`:                              true,
		`<testcase/>`:                                         false,
		`<testcase/><testcase><failure/></testcase>`:          false,
		`<testcase/><testcase><skipped/></testcase>`:          false,
		`<testcase/><testcase/><testcase><error/></testcase>`: false,
	} {
		path := filepath.Join(t.TempDir(), junitFile)
		if err := os.WriteFile(path, []byte("<testsuites><testsuite>"+cases+"</testsuite></testsuites>"), 0o644); err != nil {
			t.Fatal(err)
		}
		if err := checkReport(path, 2); (err == nil) != wantOK {
			t.Errorf("%s: got error %v", cases, err)
		}
	}
}

func TestMedian(t *testing.T) {
	if got := median([]time.Duration{90, 10, 20}); got != 20 {
		t.Errorf("of three: %d", got)
	}
	if got := median([]time.Duration{90, 10, 40, 20}); got != 30 {
		t.Errorf("of four: %d", got)
	}
}
