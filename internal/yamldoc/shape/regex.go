package shape

import (
	"errors"
	"regexp/syntax"
	"slices"
	"strings"
)

// checkRegex accepts the syntax that means the same to JavaScript and to RE2, and a leading (?i).
func checkRegex(pattern string) (fault, fix string) {
	const unshared = ", which JavaScript and RE2 do not share"
	body := strings.TrimPrefix(pattern, "(?i)")
	if strings.HasPrefix(body, "/^") || strings.HasPrefix(body, "/") && strings.HasSuffix(strings.TrimRight(body, "gimsu"), "$/") && !strings.Contains(body, `\$/`) {
		return "is written between slashes, so it can never match", "remove the slashes; a leading (?i) ignores case"
	}
	if strings.Contains(body, "\b") {
		return `holds a backspace, which is what \b means in double quotes`, "use single quotes"
	}
	inClass := false
	for i := 0; i < len(body); i++ {
		switch rest := body[i:]; {
		case rest[0] == '\\' && len(rest) > 1:
			if strings.IndexByte("AzQECpPauck123456789", rest[1]) >= 0 || strings.HasPrefix(rest, `\x{`) {
				return "uses " + rest[:2] + unshared, `use ^ and $ as anchors and write characters as they are; there are no backreferences or \p classes`
			}
			i++
		case inClass && strings.HasPrefix(rest, "[:") && strings.Contains(rest, ":]"):
			return "uses a POSIX class" + unshared, `use \d, \w, \s or a range such as [a-z]`
		case inClass:
			inClass = rest[0] != ']'
		case strings.HasPrefix(rest, "[]"), strings.HasPrefix(rest, "[^]"):
			return "starts a class with ]" + unshared, `write \] for the bracket, or [\s\S] for any character`
		case rest[0] == '[':
			inClass = true
		case hasAnyPrefix(rest, "(?=", "(?!", "(?<=", "(?<!"):
			return "uses a lookahead or lookbehind" + unshared, "match the surrounding text too, or use not or js"
		case strings.HasPrefix(rest, "(?") && !hasAnyPrefix(rest, "(?:", "(?<"):
			return "uses a flag or a kind of group" + unshared, "the only flag is (?i) at the very start; a named group is (?<name>...)"
		case hasAnyPrefix(rest, "^*", "^+", "^?", "$*", "$+", "$?"):
			return "repeats an anchor" + unshared, `put \ before a literal ^ or $`
		}
	}
	var parseError *syntax.Error
	if _, err := syntax.Parse(pattern, syntax.Perl); errors.As(err, &parseError) {
		return "is not a regex: " + parseError.Code.String(), `put \ before each literal ( ) [ ] { } * + ? or \; "anything" is .*`
	}
	return "", ""
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
