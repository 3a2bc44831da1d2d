package secret

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoders disagree on what to escape and how, so instead of listing their
// outputs the masker decodes the text and looks for secrets in each result.

// maxLayers is how many encodings may wrap a secret, as in JSON in a URL in JSON.
const maxLayers = 3

// A view is a decoded text that remembers where its bytes came from.
type view struct {
	text   string
	parent *view
	edits  []edit
}

// An edit is one escape: its place in the parent's text and in the view's.
type edit struct{ from, to span }

// A decoder reads one escape at the start of s and returns its meaning and its
// length, or a length of 0 if there is none.
type decoder func(s string) (decoded string, length int)

// views returns the text itself, followed by its distinct decodings.
func views(text string) []view {
	all := []view{{text: text}}
	add := func(v view) {
		if !slices.ContainsFunc(all, func(known view) bool { return known.text == v.text }) {
			all = append(all, v)
		}
	}
	done := 0
	for range maxLayers {
		layer := all[done:]
		done = len(all)
		for _, v := range layer {
			if strings.Contains(v.text, "%") {
				add(v.decode(percent))
			}
			if strings.Contains(v.text, `\`) {
				add(v.decode(backslash))
			}
			if strings.Contains(v.text, "&") {
				add(v.decode(entity))
			}
		}
	}
	for _, v := range all {
		add(v.decode(spaces))
	}
	return all
}

func (v view) decode(next decoder) view {
	var out strings.Builder
	var edits []edit
	copied := 0
	for i := 0; i < len(v.text); {
		decoded, n := next(v.text[i:])
		if n == 0 {
			i++
			continue
		}
		out.WriteString(v.text[copied:i])
		edits = append(edits, edit{span{i, i + n}, span{out.Len(), out.Len() + len(decoded)}})
		out.WriteString(decoded)
		i += n
		copied = i
	}
	if edits == nil {
		return v
	}
	out.WriteString(v.text[copied:])
	return view{text: out.String(), parent: &v, edits: edits}
}

// source maps a span of the view to the original text.
func (v view) source(s span) span {
	for ; v.parent != nil; v = *v.parent {
		s = span{v.origin(s.start).start, v.origin(s.end - 1).end}
	}
	return s
}

// origin returns the part of the parent's text that gave the byte at offset.
func (v view) origin(offset int) span {
	after, _ := slices.BinarySearchFunc(v.edits, offset+1, func(e edit, target int) int { return e.to.start - target })
	if after > 0 {
		e := v.edits[after-1]
		if offset < e.to.end {
			return e.from
		}
		offset += e.from.end - e.to.end
	}
	return span{offset, offset + 1}
}

func percent(s string) (string, int) {
	if s[0] == '%' {
		if b, ok := hexAt(s, 1, 2); ok {
			return string([]byte{byte(b)}), 3
		}
	}
	return "", 0
}

// The one-letter escapes of JSON, JavaScript, Go and YAML.
var shortEscapes = map[byte]string{
	'"': `"`, '\'': "'", '\\': `\`, '/': "/", ' ': " ", '0': "\x00", 'a': "\a", 'b': "\b", 'e': "\x1b", 'f': "\f",
	'n': "\n", 'r': "\r", 't': "\t", 'v': "\v", 'N': "\u0085", '_': "\u00a0", 'L': "\u2028", 'P': "\u2029",
}

var hexEscapeDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}

func backslash(s string) (string, int) {
	if s[0] != '\\' || len(s) < 2 {
		return "", 0
	}
	if decoded, ok := shortEscapes[s[1]]; ok {
		return decoded, 2
	}
	digits := hexEscapeDigits[s[1]]
	r, ok := hexAt(s, 2, digits)
	if !ok {
		return "", 0
	}
	n := 2 + digits
	if utf16.IsSurrogate(r) && strings.HasPrefix(s[n:], `\u`) {
		if low, ok := hexAt(s, n+2, 4); ok {
			return string(utf16.DecodeRune(r, low)), n + 6
		}
	}
	return string(r), n
}

func entity(s string) (string, int) {
	const longest = 12
	if s[0] != '&' {
		return "", 0
	}
	n := strings.IndexByte(s[:min(len(s), longest)], ';') + 1
	if n == 0 || strings.Contains(s[1:n], "&") {
		return "", 0
	}
	if decoded := html.UnescapeString(s[:n]); decoded != s[:n] {
		return decoded, n
	}
	return "", 0
}

// spaces normalises as locators do: a run of white space becomes one space,
// and zero-width characters and soft hyphens go.
func spaces(s string) (string, int) {
	decoded, n := "", 0
	for n < len(s) {
		r, size := utf8.DecodeRuneInString(s[n:])
		if unicode.IsSpace(r) {
			decoded = " "
		} else if r < utf8.RuneSelf || !strings.ContainsRune("\u00ad\u200b\u200c\u200d\u2060\ufeff", r) {
			break
		}
		n += size
	}
	if s[:n] == decoded {
		return "", 0
	}
	return decoded, n
}

func hexAt(s string, start, digits int) (rune, bool) {
	if start+digits > len(s) {
		return 0, false
	}
	n, err := strconv.ParseUint(s[start:start+digits], 16, 31)
	return rune(n), err == nil
}
