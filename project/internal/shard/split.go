package shard

import (
	"cmp"
	"slices"
)

// Evening out takes quadratic time, and gains nothing once the shards hold many small groups.
const (
	maxExchanges      = 200
	maxGroupsToAdjust = 2000
)

// Test is what splitting needs to know of a test.
type Test struct {
	// Cost is how long it is expected to take.
	Cost int64
	// Locks keeps it in one shard with every test that shares one.
	Locks []string
}

// group is tests that must stay together.
type group struct {
	tests []int
	cost  int64
}

type bin struct {
	groups []group
	cost   int64
}

// Split returns the shard, from 1, of each test. Every machine gets the same answer for the same tests.
func Split(tests []Test, total int) []int {
	groups := groupsOf(tests)
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.cost, a.cost) })
	bins := make([]*bin, min(total, len(groups)))
	for i := range bins {
		bins[i] = &bin{}
	}
	for _, g := range groups {
		slices.MinFunc(bins, byCost).add(g)
	}
	for i := 0; i < maxExchanges && len(bins) > 1 && len(groups) <= maxGroupsToAdjust; i++ {
		if !relieve(slices.MaxFunc(bins, byCost), bins) {
			break
		}
	}
	shards := make([]int, len(tests))
	for i, b := range bins {
		for _, g := range b.groups {
			for _, test := range g.tests {
				shards[test] = i + 1
			}
		}
	}
	return shards
}

func byCost(a, b *bin) int { return cmp.Compare(a.cost, b.cost) }

// groupsOf joins the tests that share a lock, directly or through other tests.
func groupsOf(tests []Test) []group {
	holders := map[string][]int{}
	for i, test := range tests {
		for _, lock := range test.Locks {
			holders[lock] = append(holders[lock], i)
		}
	}
	var groups []group
	grouped := make([]bool, len(tests))
	for first := range tests {
		var g group
		for next := []int{first}; len(next) > 0; next = next[1:] {
			if i := next[0]; !grouped[i] {
				grouped[i] = true
				g.tests, g.cost = append(g.tests, i), g.cost+max(tests[i].Cost, 1)
				for _, lock := range tests[i].Locks {
					next = append(next, holders[lock]...)
					delete(holders, lock)
				}
			}
		}
		if len(g.tests) > 0 {
			groups = append(groups, g)
		}
	}
	return groups
}

func (b *bin) add(g group) { b.groups, b.cost = append(b.groups, g), b.cost+g.cost }

func (b *bin) remove(i int) group {
	g := b.groups[i]
	b.groups, b.cost = slices.Delete(b.groups, i, i+1), b.cost-g.cost
	return g
}

// relieve makes the move or swap that shortens the longest bin most, and reports whether there was one.
func relieve(longest *bin, bins []*bin) bool {
	const nothing = -1
	var partner *bin
	best, give, take := longest.cost, 0, nothing
	for _, other := range bins {
		for i, given := range longest.groups {
			for j := nothing; j < len(other.groups) && other != longest; j++ {
				moved := given.cost
				if j != nothing {
					moved -= other.groups[j].cost
				}
				if worse := max(longest.cost-moved, other.cost+moved); worse < best {
					best, partner, give, take = worse, other, i, j
				}
			}
		}
	}
	if partner == nil {
		return false
	}
	partner.add(longest.remove(give))
	if take != nothing {
		longest.add(partner.remove(take))
	}
	return true
}
