package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const sampleInterval = 50 * time.Millisecond

// memory holds peaks in KiB, read from Linux's /proc. Elsewhere they stay 0.
type memory struct {
	processRSS int // the tool's first process alone
	treePSS    int // that process and all its descendants, shared pages counted once
}

func (m *memory) watch(pid int, exited <-chan struct{}) {
	for {
		m.processRSS = max(m.processRSS, procField(pid, "status", "VmHWM"))
		total := 0
		for _, member := range processTree(pid) {
			total += procField(member, "smaps_rollup", "Pss")
		}
		m.treePSS = max(m.treePSS, total)

		select {
		case <-exited:
			return
		case <-time.After(sampleInterval):
		}
	}
}

func processTree(root int) []int {
	children := map[int][]int{}
	folders, _ := filepath.Glob("/proc/[0-9]*")
	for _, folder := range folders {
		pid, _ := strconv.Atoi(filepath.Base(folder))
		parent := procField(pid, "status", "PPid")
		children[parent] = append(children[parent], pid)
	}
	tree := []int{root}
	for i := 0; i < len(tree); i++ {
		tree = append(tree, children[tree[i]]...)
	}
	return tree
}

// procField reads the number on a "Name: 123" line. A process that has exited gives 0.
func procField(pid int, file, name string) int {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	_, rest, _ := strings.Cut(string(text), "\n"+name+":")
	value := 0
	_, _ = fmt.Sscan(rest, &value)
	return value
}
