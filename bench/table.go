package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"
)

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func printTable(out io.Writer, w workload, trials []*trial) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "\n%s\n", w)
	fmt.Fprintf(table, "contender\tmedian of %d\trange\tspeed\tprocess RSS\ttree PSS\n", len(trials[0].times))
	for _, t := range trials {
		ratio := "-"
		if base := slices.IndexFunc(trials, func(other *trial) bool { return other.contender == baselineOf(t.contender) }); base >= 0 {
			ratio = fmt.Sprintf("%.2fx %s", median(trials[base].times).Seconds()/median(t.times).Seconds(), trials[base].contender)
		}
		fmt.Fprintf(table, "%s\t%.2f s\t%.2f-%.2f s\t%s\t%s\t%s\n", t.contender,
			median(t.times).Seconds(), slices.Min(t.times).Seconds(), slices.Max(t.times).Seconds(),
			ratio, megabytes(t.memory.processRSS), megabytes(t.memory.treePSS))
	}
	return table.Flush()
}

func megabytes(kib int) string {
	if kib == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f MB", float64(kib)*1024/1e6)
}
