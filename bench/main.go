// Bench runs the same tests in flowctl and in Playwright Test and compares whole processes.
// README.md gives the method.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// buildDir is inside bench/ so that the generated Playwright tests find node_modules.
const buildDir = ".build"

var (
	workloadNames  = flag.String("workloads", strings.Join(names(workloads, workloadName), ","), "workloads to run")
	contenderNames = flag.String("contenders", "flowctl,flowctl-shell,flowctl-auto,flowctl-shell-auto,playwright", "any of "+strings.Join(names(contenders, contenderName), ","))
	rounds         = flag.Int("rounds", 5, "timed runs of each contender on each workload")
	workers        = flag.Int("workers", 0, "workers for every contender that has a fixed number (default: the workload's)")
	sampleMemory   = flag.Bool("memory", true, "end with an untimed run that samples memory")
	warmUp         = flag.Bool("warm-up", true, "start with an untimed run that fills caches")
	flowctlPath    = flag.String("flowctl", "../bin/flowctl", "the flowctl binary")
	serveOnly      = flag.Bool("serve", false, "measure nothing: write the tests and serve the app until Ctrl-C, for profiling")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	chosenWorkloads, workloadErr := pick(workloads, workloadName, *workloadNames)
	chosenContenders, contenderErr := pick(contenders, contenderName, *contenderNames)
	if err := errors.Join(workloadErr, contenderErr); err != nil {
		return err
	}
	if *rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; see -help", flag.Arg(0))
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	app, err := startApp(ctx)
	if err != nil {
		return err
	}
	defer app.Close()
	root, err := filepath.Abs(filepath.Join(buildDir, fmt.Sprint(os.Getpid())))
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)

	for _, w := range chosenWorkloads {
		dir, url := filepath.Join(root, w.name), app.URL
		w.workers = cmp.Or(*workers, w.workers)
		if w.start != nil {
			var stopServer func()
			if url, stopServer, err = w.start(ctx); err != nil {
				return fmt.Errorf("%s: %w", w.name, err)
			}
			defer stopServer()
		}
		if err := generate(w, dir, url); err != nil {
			return err
		}
		trials, err := prepare(w, dir, slices.DeleteFunc(slices.Clone(chosenContenders), func(c contender) bool { return !c.canRun(w) }))
		if err != nil {
			return err
		}
		if *serveOnly {
			printCommands(w, trials)
			continue
		}
		if err := compete(ctx, trials); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		if err := printTable(os.Stdout, w, trials); err != nil {
			return err
		}
	}
	if *serveOnly {
		fmt.Println("\nServing until Ctrl-C.")
		<-ctx.Done()
	}
	return nil
}

func prepare(w workload, dir string, chosen []contender) ([]*trial, error) {
	var trials []*trial
	for _, c := range chosen {
		command, err := c.command(*flowctlPath)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
		trials = append(trials, &trial{contender: c.name, command: command, dir: dir, tests: w.tests})
	}
	return trials, nil
}

// compete has the contenders take turns, a different one going first in each round.
func compete(ctx context.Context, trials []*trial) error {
	if *warmUp {
		for _, t := range trials {
			if _, err := t.run(ctx, nil); err != nil {
				return err
			}
		}
	}
	for round := range *rounds {
		for turn := range trials {
			t := trials[(round+turn)%len(trials)]
			elapsed, err := t.run(ctx, nil)
			if err != nil {
				return err
			}
			t.times = append(t.times, elapsed)
			fmt.Fprintf(os.Stderr, "  round %d: %s %.2f s\n", round+1, t.contender, elapsed.Seconds())
		}
	}
	if *sampleMemory {
		for _, t := range trials {
			if _, err := t.run(ctx, t.memory.watch); err != nil {
				return err
			}
		}
	}
	return nil
}

func printCommands(w workload, trials []*trial) {
	fmt.Printf("\n# %s\ncd %s\n", w, shellWords(trials[0].dir))
	if token := os.Getenv(tokenVariable); token != "" {
		fmt.Println("export", shellWords(tokenVariable+"="+token))
	}
	for _, t := range trials {
		fmt.Println("env", shellWords(slices.Concat(t.command.env, t.command.args)...))
	}
}

func shellWords(words ...string) string {
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, "'"+strings.ReplaceAll(word, "'", `'\''`)+"'")
	}
	return strings.Join(quoted, " ")
}

func workloadName(w workload) string   { return w.name }
func contenderName(c contender) string { return c.name }

func names[T any](table []T, nameOf func(T) string) []string {
	var all []string
	for _, entry := range table {
		all = append(all, nameOf(entry))
	}
	return all
}

// pick returns the entries that a comma-separated list names, in the list's order.
func pick[T any](table []T, nameOf func(T) string, list string) ([]T, error) {
	known := names(table, nameOf)
	var chosen []T
	for name := range strings.SplitSeq(list, ",") {
		i := slices.Index(known, strings.TrimSpace(name))
		if i < 0 {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(known, ", "))
		}
		chosen = append(chosen, table[i])
	}
	return chosen, nil
}
