package machine

import (
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A figure is a number in a file of a control group: the one after a key, or else the one at an index.
type figure struct {
	file, key string
	index     int
}

// layout names the figures in one version of Linux's control groups. %s stands for the group's path.
type layout struct {
	quota, period, usage         figure
	usageUnit                    time.Duration
	memoryLimit, memory, dropped figure
}

var version2 = layout{
	quota: figure{file: "%s/cpu.max"}, period: figure{file: "%s/cpu.max", index: 1},
	usage: figure{file: "%s/cpu.stat", key: "usage_usec"}, usageUnit: time.Microsecond,
	memoryLimit: figure{file: "%s/memory.max"}, memory: figure{file: "%s/memory.current"},
	dropped: figure{file: "%s/memory.stat", key: "inactive_file"},
}

var version1 = layout{
	quota: figure{file: "cpu/%s/cpu.cfs_quota_us"}, period: figure{file: "cpu/%s/cpu.cfs_period_us"},
	usage: figure{file: "cpuacct/%s/cpuacct.usage"}, usageUnit: time.Nanosecond,
	memoryLimit: figure{file: "memory/%s/memory.limit_in_bytes"}, memory: figure{file: "memory/%s/memory.usage_in_bytes"},
	dropped: figure{file: "memory/%s/memory.stat", key: "total_inactive_file"},
}

type group struct {
	*layout
	root fs.FS
	path string
}

type groups []group

// controlGroups returns the groups that may limit the process: its own, and all those above them.
func controlGroups(root fs.FS) (all groups) {
	own, _ := fs.ReadFile(root, "proc/self/cgroup") // Only Linux has it.
	for line := range strings.Lines(string(own)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 {
			continue
		}
		version := &version2
		if controllers := strings.Split(fields[1], ","); slices.Contains(controllers, "cpu") || slices.Contains(controllers, "memory") {
			version = &version1
		} else if fields[1] != "" {
			continue
		}
		for dir := path.Join("/", fields[2]); ; dir = path.Dir(dir) {
			all = append(all, group{version, root, dir})
			if dir == "/" {
				break
			}
		}
	}
	return all
}

// read returns 0 for a figure that is missing, or is "max".
func (g group) read(f figure) float64 {
	text, _ := fs.ReadFile(g.root, path.Join("sys/fs/cgroup", strings.Replace(f.file, "%s", g.path, 1)))
	words, index := strings.Fields(string(text)), f.index
	if f.key != "" {
		index = slices.Index(words, f.key) + 1
	}
	if index >= len(words) {
		return 0
	}
	number, _ := strconv.ParseFloat(words[index], 64)
	return number
}

// usage returns the CPU seconds that each group has had so far.
func (all groups) usage() (seconds []float64) {
	for _, g := range all {
		seconds = append(seconds, g.read(g.usage)*g.usageUnit.Seconds())
	}
	return seconds
}

// narrow fits the machine's room into the groups' limits, given their usage a span ago.
func (all groups) narrow(room Room, before []float64, span time.Duration) Room {
	for i, now := range all.usage() {
		g := all[i]
		if quota := g.read(g.quota); quota > 0 {
			cpus := quota / g.read(g.period)
			room.CPUs, room.Idle = min(room.CPUs, cpus), min(room.Idle, max(cpus-(now-before[i])/span.Seconds(), 0))
			if now == 0 {
				room.Idle = 0
			}
		}
		// Files that were read long ago count as used, until the memory is needed.
		if limit := g.read(g.memoryLimit); limit > 0 {
			room.Memory = min(room.Memory, limit-g.read(g.memory)+g.read(g.dropped))
		}
	}
	return room
}
