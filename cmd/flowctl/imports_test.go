package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/flowctl/flowctl/"

type room struct {
	name string
	// folders holds packages, each with those below it.
	folders []string
}

// rooms is in order: a package may import those of its own room and of the rooms below.
// It belongs to the first room that has it, so the ground is the rest of internal.
var rooms = []room{
	{"faces", []string{"cmd", "internal/cli", "dsl", "internal/serve"}},
	{"author", []string{"internal/author"}},
	{"project", []string{"project"}},
	{"reporters", []string{"reporters", "internal/results"}},
	{"browser", []string{"browser", "chrome-extension", "internal/engine"}},
	{"runner", []string{"runner"}},
	{"broker", []string{"broker", "internal/link", "internal/registry"}},
	{"schema", []string{"schema"}},
	{"ground", []string{"internal"}},
}

// outside holds the packages that are no part of the product.
var outside = []string{"examples", "e2e", "docs"}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

// roomOf returns an index of rooms, or -1.
func roomOf(name string) int {
	return slices.IndexFunc(rooms, func(r room) bool { return within(name, r.folders...) })
}

// goList returns one of the lists of go list, such as Imports, for each package of the product.
func goList(t *testing.T, list string) map[string][]string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .`+list+` " "}}`, "./...")
	cmd.Dir = "../.."
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		names := strings.Fields(line)
		if name := strings.TrimPrefix(names[0], module); !within(name, outside...) {
			all[name] = names[1:]
		}
	}
	return all
}

func TestImportsRunDownTheRooms(t *testing.T) {
	for name, imports := range goList(t, "Imports") {
		from := roomOf(name)
		if from < 0 {
			t.Errorf("%s is in no room", name)
			continue
		}
		for _, path := range imports {
			if imported, ours := strings.CutPrefix(path, module); ours && roomOf(imported) < from {
				t.Errorf("%s imports %s, which is not in the room %q or below it", name, imported, rooms[from].name)
			}
		}
	}
}

// Whoever imports one public package should not have to build the others.
func TestPublicPackagesStayApart(t *testing.T) {
	const ginkgo, socket = "github.com/onsi", "github.com/coder/websocket"
	forbidden := map[string][]string{
		"runner":    {module + "broker", socket},
		"broker":    {module + "schema", module + "runner"},
		"browser":   {module + "schema", module + "runner"},
		"reporters": {module + "broker", module + "browser"},
	}
	for name, dependencies := range goList(t, "Deps") {
		for _, path := range dependencies {
			if within(path, forbidden[name]...) || within(path, ginkgo) && name != "dsl" {
				t.Errorf("%s depends on %s", name, path)
			}
		}
	}
}
