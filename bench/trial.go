package main

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const trialDeadline = 10 * time.Minute

// A trial is one contender on one workload.
type trial struct {
	contender string
	command   command
	dir       string
	tests     int

	times  []time.Duration
	memory memory
}

// run times the whole process, from start to exit. It fails unless every test passed.
// If watch is given, it is called with the process's id and must return once exited closes.
func (t *trial) run(ctx context.Context, watch func(pid int, exited <-chan struct{})) (time.Duration, error) {
	report := filepath.Join(t.dir, junitFile)
	if err := os.Remove(report); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(ctx, trialDeadline)
	defer cancel()

	var output bytes.Buffer
	process := exec.CommandContext(ctx, t.command.args[0], t.command.args[1:]...)
	process.Dir, process.Env = t.dir, append(os.Environ(), t.command.env...)
	process.Stdout, process.Stderr = &output, &output
	// An interrupt lets the tool close its browser.
	process.Cancel = func() error { return process.Process.Signal(os.Interrupt) }
	process.WaitDelay = 15 * time.Second

	start := time.Now()
	if err := process.Start(); err != nil {
		return 0, fmt.Errorf("%s: %w", t.contender, err)
	}
	var err error
	exited := make(chan struct{})
	go func() {
		err = process.Wait()
		close(exited)
	}()
	if watch != nil {
		watch(process.Process.Pid, exited)
	}
	<-exited
	elapsed := time.Since(start)

	if err == nil {
		err = checkReport(report, t.tests)
	}
	if err != nil {
		return 0, fmt.Errorf("%s FAILED: %w\n%s", t.contender, err, output.Bytes())
	}
	return elapsed, nil
}

// checkReport catches a tool that exits 0 without having run everything.
func checkReport(path string, want int) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var report struct {
		Cases []struct {
			Failure *struct{} `xml:"failure"`
			Error   *struct{} `xml:"error"`
			Skipped *struct{} `xml:"skipped"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal(text, &report); err != nil {
		return fmt.Errorf("reading its JUnit report: %w", err)
	}
	passed := 0
	for _, c := range report.Cases {
		if c.Failure == nil && c.Error == nil && c.Skipped == nil {
			passed++
		}
	}
	if passed != want || len(report.Cases) != want {
		return fmt.Errorf("its JUnit report has %d passes in %d tests, not %d", passed, len(report.Cases), want)
	}
	return nil
}
