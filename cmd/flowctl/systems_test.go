package main

import (
	"os"
	"testing"

	"golang.org/x/tools/go/packages"
)

// Checking the types finds what a build for that system would, in a tenth of the time.
func TestTheCodeTypeChecksForOtherSystems(t *testing.T) {
	for _, system := range []string{"darwin", "windows"} {
		config := &packages.Config{Mode: packages.LoadAllSyntax, Dir: "../..", Env: append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0")}
		loaded, err := packages.Load(config, "./...")
		if err != nil || len(loaded) == 0 {
			t.Fatalf("%s: %d packages: %v", system, len(loaded), err)
		}
		packages.Visit(loaded, nil, func(p *packages.Package) {
			for _, problem := range p.Errors {
				t.Errorf("%s: %v", system, problem)
			}
		})
	}
}
