package yamldoc

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// mistake is the cause of a syntax error, at a byte offset in its line.
type mistake struct {
	at           int
	message, fix string
	// mended is the line without the error and with the same columns, or empty.
	mended string
}

// findMistake looks in a line for the mistakes that people commonly make in YAML.
func findMistake(line, reason string) *mistake {
	indent := len(line) - len(strings.TrimLeft(line, " \t-"))
	switch {
	case strings.Contains(reason, "control characters"):
		return &mistake{at: max(strings.IndexFunc(line, isControl), 0), message: "YAML does not allow this control character",
			fix: `remove it, or write it as an escape such as "\e" in double quotes`}
	case strings.Contains(reason, "max depth"):
		return &mistake{message: "the YAML is nested deeper than the limit of 64 levels", fix: "move deep content to a file of its own"}
	case strings.Contains(line[:indent], "\t"):
		return &mistake{at: strings.IndexByte(line, '\t'), message: "YAML does not allow tabs for indentation", fix: "indent with spaces throughout the file"}
	case strings.HasPrefix(line[indent:], "\u00a0"), strings.HasPrefix(line[indent:], "\u3000"):
		return &mistake{at: indent, message: "this line is indented with no-break or full-width spaces", fix: "replace them with ordinary spaces"}
	case oddSpaceAfterKey(line) >= 0:
		at := oddSpaceAfterKey(line)
		_, size := utf8.DecodeRuneInString(line[at:])
		return &mistake{at: at, message: "this colon is followed by a no-break or full-width space", fix: "replace it with an ordinary space",
			mended: line[:at] + " " + line[at+size:]}
	case strings.HasPrefix(line, "```"):
		return &mistake{message: "this is a Markdown code fence, not YAML", fix: "delete the line", mended: "#"}
	case strings.HasPrefix(line, "<<<<<<<"), strings.HasPrefix(line, "======="), strings.HasPrefix(line, ">>>>>>>"):
		return &mistake{message: "this is a merge conflict marker", fix: "resolve the conflict"}
	case strings.Contains(reason, "escape") || strings.Contains(reason, "hexdecimal"):
		at := regexp.MustCompile(`^(?:[^\\]|\\["\\nt])*`).FindStringIndex(line)[1]
		return &mistake{at: at, message: "in double quotes a backslash starts an escape, and this is not one",
			fix: "use single quotes, or double the backslash", mended: regexp.MustCompile(`\\.`).ReplaceAllString(line, "__")}
	case len(line) > longLine:
		return nil
	}
	return valueMistake(line, indent, reason)
}

// oddSpaceAfterKey returns the offset of a space after a line's first key that YAML does not take for one, or -1.
func oddSpaceAfterKey(line string) int {
	key, rest, _ := strings.Cut(line, ":")
	if strings.ContainsAny(strings.TrimLeft(key, " -"), ` "'#`) || !strings.HasPrefix(rest, "\u00a0") && !strings.HasPrefix(rest, "\u3000") {
		return -1
	}
	return len(key) + 1
}

// valueMistake reads a line as keys and values, and returns the first value that needed quotes.
func valueMistake(line string, start int, reason string) *mistake {
	depth, afterKey := 0, false
	if strings.Contains(reason, "',' or") && !strings.ContainsAny(strings.ReplaceAll(line, "${", ""), "{[") {
		depth = 1 // The bracket opened on an earlier line.
	}
	for i := start; i < len(line); {
		switch c := line[i]; {
		case c == ' ' || c == '\t':
			i++
		case c == '#' && depth > 0 && afterKey:
			return needsQuotes(line, i, i, valueEnd(line, i, depth), "YAML reads everything from this # on as a comment")
		case c == '#':
			return nil
		case c == ':':
			i, afterKey = i+1, true
		case c == '{' || c == '[' || c == ',' && depth > 0:
			if c != ',' {
				depth++
			}
			i, afterKey = i+1, false
		case (c == '}' || c == ']') && depth > 0:
			depth--
			i++
			if rest := strings.TrimSpace(line[i:]); c == ']' && depth == 0 && rest != "" && rest[0] != '#' && rest[0] != ',' && rest[0] != '}' {
				open := max(strings.IndexByte(line, '['), 0)
				return needsQuotes(line, open, open, valueEnd(line, open, 0), "a value that starts with [ is read as a list")
			}
		case c == '"' || c == '\'':
			end := quoteEnd(line, i)
			if end < 0 {
				return &mistake{at: i, message: "this quote is never closed", fix: fmt.Sprintf("end the value with %c", c)}
			}
			if rest := strings.TrimSpace(line[end:]); rest != "" && !strings.ContainsRune(":,]}#", rune(rest[0])) {
				return &mistake{at: end - 1, message: "this quote ends the value, but more text follows",
					fix: "put the whole value in the other kind of quotes, or add the missing comma"}
			}
			i = end
		default:
			end, found := plainMistake(line, i, depth, afterKey, reason)
			if found != nil {
				return found
			}
			i = max(end, i+1)
		}
	}
	if depth > 0 && strings.ContainsAny(line, "{[") {
		return &mistake{at: strings.IndexAny(line, "{["), message: "a bracket on this line is never closed", fix: "add the missing } or ]"}
	}
	return nil
}

// plainMistake examines the key or the value without quotes that starts at an offset.
func plainMistake(line string, start, depth int, isValue bool, reason string) (end int, found *mistake) {
	end = valueEnd(line, start, depth)
	text := line[start:end]
	colon := strings.Index(text+" ", ": ")
	if !isValue && colon >= 0 {
		return start + colon, nil
	}
	variable := strings.Index(text, "${")
	switch c := line[start]; {
	case c == '&':
		return start + strings.IndexByte(text+" ", ' '), nil
	case c == '*' && strings.Contains(reason, "unknown anchor"):
		found = needsQuotes(line, start, start, end, "a value that starts with * is an alias, and no anchor above has this name")
		found.fix = "define the anchor first, or " + found.fix
	case strings.ContainsRune("@`%", rune(c)), isValue && strings.ContainsRune("*|>!", rune(c)) && len(text) > 2 && !strings.Contains(reason, "expected key"):
		found = needsQuotes(line, start, start, end, fmt.Sprintf("a value cannot start with %c unless it is in quotes", c))
	case depth > 0 && variable >= 0:
		found = needsQuotes(line, start+variable, start, end, "inside { } or [ ], a value with ${...} needs quotes")
	case depth > 0 && strings.ContainsAny(text, "?[{"):
		at := strings.IndexAny(text, "?[{")
		found = needsQuotes(line, start+at, start, end, fmt.Sprintf("inside { } or [ ], a value with %c needs quotes", text[at]))
	case colon >= 0:
		found = needsQuotes(line, start+colon, start, end, `YAML reads ": " inside this value as the start of a map`)
		if depth > 0 {
			found.fix = "add the missing comma, or " + found.fix
		}
	case depth > 0 && strings.HasPrefix(line[end:], " #") && strings.ContainsAny(line[end:], "}]"):
		last := valueEnd(line, end+2, depth)
		found = needsQuotes(line, end+1, start, last, "YAML reads everything from this # on as a comment")
	}
	return end, found
}

func needsQuotes(line string, at, start, end int, message string) *mistake {
	return &mistake{
		at: at, message: message, fix: "write " + Quote(line[start:end]),
		mended: line[:start] + strings.Repeat("_", utf8.RuneCountInString(line[start:end])) + line[end:],
	}
}

// valueEnd returns where the author meant a value without quotes to end.
func valueEnd(line string, start, depth int) int {
	end, open := start, 0
	for ; end < len(line) && !strings.HasPrefix(line[end:], " #"); end++ {
		c := line[end]
		if depth > 0 && open == 0 && (c == ',' || c == '}' || c == ']') {
			break
		}
		switch c {
		case '{', '[':
			open++
		case '}', ']':
			open--
		}
	}
	return start + len(strings.TrimRight(line[start:end], " \t"))
}

// quoteEnd returns the offset after the quote that closes the one at start, or -1.
func quoteEnd(line string, start int) int {
	quote := line[start]
	for i := start + 1; i < len(line); i++ {
		switch {
		case quote == '"' && line[i] == '\\', quote == '\'' && strings.HasPrefix(line[i:], "''"):
			i++
		case line[i] == quote:
			return i + 1
		}
	}
	return -1
}

// generalMistake puts the parser's reason into plain words.
func generalMistake(line, reason string) *mistake {
	found := &mistake{at: len(line) - len(strings.TrimLeft(line, " ")), message: "this is not valid YAML: " + reason,
		fix: "check the indentation, and put values with punctuation in quotes"}
	switch {
	case strings.Contains(reason, "expected key"), strings.Contains(reason, "expected '-'"), strings.Contains(reason, "not allowed in this context"):
		found.message = "this line does not line up with the ones above it"
		found.fix = `indent the keys of one map equally, start each list item with "- ", and check the line above for a missing ": "`
	case strings.Contains(reason, "expected ':'"):
		found.message, found.fix = `this line has no ": " after its key`, "write key: value, with a plain colon and a space"
	case strings.Contains(reason, "',' or"):
		found.message, found.fix = "a comma or a closing bracket is missing here or just above", "close each { and [, and put values with punctuation in quotes"
	}
	return found
}
