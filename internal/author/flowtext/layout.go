package flowtext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

const lineWidth = 120

// item writes one item of a list: on one line if it fits.
func item(value any, indent string) string {
	line := indent + "- " + inline(value, false)
	keys, isMap := value.(mapping)
	// An assertion needs no braces: "- expect: { ... }".
	isAssertion := len(keys) == 1 && keys[0].key == "expect"
	if !isMap || len(keys) == 0 || !isAssertion && fits(line) && !hasLines(keys) {
		return line + "\n"
	}
	return indent + "- " + strings.TrimPrefix(block(keys, indent+"  "), indent+"  ")
}

// block writes a map with one key a line.
func block(keys mapping, indent string) string {
	var b strings.Builder
	for _, e := range keys {
		head := indent + key(e.key) + ":"
		line := head + " " + inline(e.value, false)
		written := line + "\n"
		switch v := e.value.(type) {
		case text:
			if isLines(v) {
				written = head + lines(string(v), indent+"  ")
			}
		case mapping:
			if len(v) > 0 && !fits(line) || hasLines(v) {
				written = head + "\n" + block(v, indent+"  ")
			}
		case list:
			if len(v) > 0 && !fits(line) {
				written = head + "\n"
				for _, value := range v {
					written += item(value, indent+"  ")
				}
			}
		}
		b.WriteString(written)
	}
	return b.String()
}

func fits(line string) bool { return utf8.RuneCountInString(line) <= lineWidth }

func inline(value any, inBrackets bool) string {
	var parts []string
	switch v := value.(type) {
	case text:
		return scalar(string(v), inBrackets)
	case bare:
		return string(v)
	case list:
		for _, item := range v {
			parts = append(parts, inline(item, true))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case mapping:
		for _, e := range v {
			parts = append(parts, key(e.key)+": "+inline(e.value, true))
		}
	}
	if len(parts) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}

func key(name string) string { return scalar(name, true) }

func scalar(s string, inBrackets bool) string {
	s = strings.ToValidUTF8(s, "\ufffd")
	switch {
	case isPlain(s, inBrackets):
		return s
	case isPrintable(s) && strings.ContainsAny(s, `"\`) && !strings.Contains(s, "'"):
		return "'" + s + "'"
	}
	return strconv.Quote(s) // Every escape that Go writes means the same in YAML.
}

// olderTypes matches what YAML 1.1, and so many editors, would not read as text.
var olderTypes = regexp.MustCompile(`^(?i:yes|no|on|off|<<|=|[-+]?[\d_:.]+)$`)

func isPlain(s string, inBrackets bool) bool {
	first, _ := utf8.DecodeRuneInString(s)
	switch {
	case s == "", !isPrintable(s), s != strings.TrimSpace(s), strings.ContainsRune("-?:,[]{}#&*!|>'\"%@`“‘", first),
		strings.Contains(s+" ", ": "), strings.Contains(s, " #"), inBrackets && strings.ContainsAny(s, ",[]{}?"):
		return false
	}
	return (&yaml.Node{Kind: yaml.ScalarNode, Value: s}).ShortTag() == "!!str" && !olderTypes.MatchString(s)
}

func isPrintable(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) })
}

// isLines reports whether a text reads best, and reads back the same, as a block of lines.
func isLines(t text) bool {
	s := strings.TrimSuffix(string(t), "\n")
	return strings.Contains(s, "\n") && s == strings.TrimSpace(s) && !strings.Contains(s, " \n") &&
		isPrintable(strings.ReplaceAll(s, "\n", " "))
}

func hasLines(keys mapping) bool {
	return slices.ContainsFunc(keys, func(e entry) bool {
		t, ok := e.value.(text)
		return ok && isLines(t)
	})
}

func lines(s, indent string) string {
	var b strings.Builder
	s, endsLine := strings.CutSuffix(s, "\n")
	b.WriteString(" |")
	if !endsLine {
		b.WriteString("-")
	}
	for line := range strings.SplitSeq(s, "\n") {
		b.WriteString("\n" + strings.TrimRight(indent+line, " "))
	}
	return b.String() + "\n"
}

// comment blanks what cannot be printed, since YAML ends a line at more than "\n".
func comment(s, indent string) string {
	var b strings.Builder
	for line := range strings.Lines(s) {
		line = strings.Map(func(r rune) rune {
			if unicode.IsPrint(r) {
				return r
			}
			return ' '
		}, line)
		b.WriteString(strings.TrimRight(indent+"# "+line, " ") + "\n")
	}
	return b.String()
}
