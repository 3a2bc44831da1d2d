package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestPackagesDependOneWay(t *testing.T) {
	const module = "github.com/flowctl/flowctl/"
	const ginkgo, socket = "github.com/onsi/", "github.com/coder/websocket"
	for name, forbidden := range map[string][]string{
		"schema":      {module + "runner", module + "broker", ginkgo},
		"runner":      {module + "broker", module + "browser", module + "reporters", socket, ginkgo},
		"broker":      {module + "schema", module + "runner", ginkgo},
		"browser":     {module + "schema", module + "runner", ginkgo},
		"reporters":   {module + "broker", module + "browser", ginkgo},
		"cmd/flowctl": {ginkgo},
	} {
		dependencies, err := exec.CommandContext(t.Context(), "go", "list", "-deps", module+name).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, prefix := range forbidden {
			if strings.Contains("\n"+string(dependencies), "\n"+prefix) {
				t.Errorf("%s depends on %s", name, prefix)
			}
		}
	}
}
