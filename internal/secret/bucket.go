package secret

import (
	"slices"
	"strings"
)

// A bucket holds the forms that share their first bytes. The secrets of a data
// file often all do, so no search may visit each of them.
type bucket struct {
	lengths []int
	forms   []string
	sorted  int // forms are in order up to here
}

func (b *bucket) add(form string) {
	if !slices.Contains(b.lengths, len(form)) {
		b.lengths = append(b.lengths, len(form))
	}
	b.forms = append(b.forms, form)
	// Sorting in batches keeps adding cheap and the unsorted tail short.
	if len(b.forms)-b.sorted > 16+b.sorted/16 {
		slices.Sort(b.forms)
		b.sorted = len(b.forms)
	}
}

func (b *bucket) hasPrefix(prefix string) bool {
	starts := func(form string) bool { return strings.HasPrefix(form, prefix) }
	i, _ := slices.BinarySearch(b.forms[:b.sorted], prefix)
	return i < b.sorted && starts(b.forms[i]) || slices.ContainsFunc(b.forms[b.sorted:], starts)
}
