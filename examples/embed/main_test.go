package main

import (
	"strings"
	"testing"
)

func TestRunsAFlow(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	var report strings.Builder
	err := run(t.Context(), []string{"../../flows/wrong-password.yaml"}, &report)
	if err != nil || !strings.Contains(report.String(), "1 passed") {
		t.Fatalf("error %v, report:\n%s", err, &report)
	}
}
