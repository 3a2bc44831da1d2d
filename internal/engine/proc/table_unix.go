//go:build unix

package proc

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
)

type process struct {
	pid, parent, group, session int
	zombie                      bool
}

// processTable reads Linux's /proc. It is empty on other systems.
func processTable() []process {
	entries, _ := os.ReadDir("/proc")
	var table []process
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, err := os.ReadFile("/proc/" + entry.Name() + "/stat")
		if err != nil {
			continue
		}
		p, state := process{pid: pid}, ""
		afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
		if _, err := fmt.Sscan(string(afterName), &state, &p.parent, &p.group, &p.session); err == nil {
			p.zombie = state == "Z"
			table = append(table, p)
		}
	}
	return table
}

// descendantGroups finds the process groups, other than the leader's own, of
// its session's members and their descendants. Task runners make such groups.
func descendantGroups(leader int) []int {
	table := processTable()
	inTree := map[int]bool{}
	var groups []int
	for grew := true; grew; {
		grew = false
		for _, p := range table {
			if inTree[p.pid] || (p.session != leader && !inTree[p.parent]) {
				continue
			}
			inTree[p.pid], grew = true, true
			if p.group > 1 && p.group != leader && !slices.Contains(groups, p.group) {
				groups = append(groups, p.group)
			}
		}
	}
	return groups
}

// onlyZombies reports whether the groups are known to hold no running process.
// In a container without an init, dead orphans stay in their group for good.
func onlyZombies(groups []int) bool {
	table := processTable()
	return len(table) > 0 && !slices.ContainsFunc(table, func(p process) bool {
		return !p.zombie && slices.Contains(groups, p.group)
	})
}
