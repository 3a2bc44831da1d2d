package datafile

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// varNames holds the vars that a flow uses, by their folded spelling.
type varNames map[string][]string

func newVarNames(names []string) varNames {
	byFold := varNames{}
	for _, name := range names {
		if key := fold(name); key != "" && !slices.Contains(byFold[key], name) {
			byFold[key] = append(byFold[key], name)
		}
	}
	return byFold
}

// match returns the var that a header stands for, or else the tidied header.
func (n varNames) match(header string) (name string, used bool) {
	header = norm.NFC.String(strings.TrimFunc(header, isPadding))
	candidates := n[fold(header)]
	if len(candidates) == 1 {
		return candidates[0], true
	}
	return header, slices.Contains(candidates, header)
}

// rename gives a JSON or YAML row's keys the spelling of the flow's vars.
func (n varNames) rename(row map[string]any) map[string]any {
	for _, key := range slices.Sorted(maps.Keys(row)) {
		name, _ := n.match(key)
		if _, taken := row[name]; !taken {
			row[name] = row[key]
			delete(row, key)
		}
	}
	return row
}

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if isPadding(r) || r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(name))
}

func isPadding(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
