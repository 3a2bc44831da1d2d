// Gopeers runs the benchmark's project in the working directory with one Go contender. README.md gives the method.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/flowctl/flowctl/bench/gopeers/workload"
)

func main() {
	err := errors.New("name one contender: dsl or chromedp")
	if len(os.Args) == 2 {
		switch os.Args[1] {
		case "dsl":
			err = runGinkgo()
		case "chromedp":
			err = runChromedp()
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "gopeers:", err)
		os.Exit(1)
	}
}

// runGinkgo becomes the ginkgo command, with a process for each of the project's workers.
func runGinkgo() error {
	project, projectErr := workload.Settings(".")
	self, selfErr := os.Executable()
	dir, dirErr := os.Getwd()
	if err := errors.Join(projectErr, selfErr, dirErr); err != nil {
		return err
	}
	ginkgo, suite := filepath.Join(filepath.Dir(self), "ginkgo"), filepath.Join(filepath.Dir(self), "dsl.test")
	args := []string{ginkgo, fmt.Sprint("-procs=", project.Workers), suite}
	return syscall.Exec(ginkgo, args, append(os.Environ(), workload.DirVariable+"="+dir))
}
