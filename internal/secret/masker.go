// Package secret hides known secret values in text, however they are encoded.
package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

const (
	// Placeholder stands for a secret in masked text.
	Placeholder = "***"
	// MinLength is the fewest characters that Add accepts. Shorter values
	// occur by chance all over a report.
	MinLength = 4

	// minCutLength is the fewest characters before an ellipsis that count as
	// the start of a secret.
	minCutLength = 6
	// maxTornEscape is the longest piece of an escape that a cut can leave.
	maxTornEscape = 6
	headLength    = 4
)

// Masker replaces secrets with [Placeholder]. It is safe for concurrent use.
// The zero value is ready, and a nil Masker knows no secrets.
type Masker struct {
	mu      sync.RWMutex
	forms   map[string]struct{}
	byHead  map[string]*bucket
	longest int
}

type span struct{ start, end int }

// Add registers secrets, apart from those shorter than [MinLength].
func (m *Masker) Add(values ...string) {
	var forms []string
	for _, value := range values {
		if !tooShort(value) {
			forms = append(append(forms, spellings(value)...), base64Forms(value)...)
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.forms == nil {
		m.forms, m.byHead = map[string]struct{}{}, map[string]*bucket{}
	}
	for _, form := range forms {
		if _, known := m.forms[form]; known || tooShort(form) {
			continue
		}
		m.forms[form] = struct{}{}
		m.longest = max(m.longest, len(form))
		b := m.byHead[form[:headLength]]
		if b == nil {
			b = &bucket{}
			m.byHead[form[:headLength]] = b
		}
		b.add(form)
	}
}

// Mask returns text with every registered secret replaced. Secrets that
// overlap become one placeholder.
func (m *Masker) Mask(text string) string { return m.MaskWith(text) }

// MaskWith is Mask, and also hides values of any length in this text only.
// It is how a step hides its own short secret.
func (m *Masker) MaskWith(text string, values ...string) string {
	if m == nil {
		m = &Masker{}
	}
	var extra []string
	for _, value := range values {
		if strings.TrimSpace(value) != "" {
			extra = slices.Concat(extra, spellings(value), base64Forms(value))
		}
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	if len(m.forms) == 0 && len(extra) == 0 {
		return text
	}
	var spans []span
	for _, v := range views(text) {
		for _, s := range slices.Concat(m.whole(v.text), m.cut(v.text), occurrences(v.text, extra)) {
			spans = append(spans, v.source(s))
		}
	}
	return replace(text, spans)
}

func (m *Masker) whole(text string) []span {
	var spans []span
	for i := 0; i+headLength <= len(text); i++ {
		b := m.byHead[text[i:i+headLength]]
		if b == nil {
			continue
		}
		for _, n := range b.lengths {
			if i+n > len(text) {
				continue
			}
			if _, ok := m.forms[text[i:i+n]]; ok {
				spans = append(spans, span{i, i + n})
			}
		}
	}
	return spans
}

// cut finds the starts of secrets that were shortened with an ellipsis.
func (m *Masker) cut(text string) []span {
	var spans []span
	cuts := occurrences(text, []string{"…", "..."})
	slices.SortFunc(cuts, byStart)
	for i := 0; len(cuts) > 0; i++ {
		for cuts[0].start < i+minCutLength {
			if cuts = cuts[1:]; len(cuts) == 0 {
				return spans
			}
		}
		i = max(i, cuts[0].start-m.longest-maxTornEscape)
		b := m.byHead[text[i:i+headLength]]
		for n := 0; b != nil && n < len(cuts); n++ {
			part := text[i:cuts[n].start]
			if !isCutSecret(b, part) && !isCutSecret(b, withoutTornEscape(part)) {
				break
			}
			spans = append(spans, span{i, cuts[n].start})
		}
	}
	return spans
}

func isCutSecret(b *bucket, part string) bool {
	return utf8.RuneCountInString(part) >= minCutLength && b.hasPrefix(part)
}

// withoutTornEscape drops what is left of an escape or character that a cut split.
func withoutTornEscape(part string) string {
	tail := max(0, len(part)-maxTornEscape)
	if i := strings.LastIndexAny(part[tail:], "%\\&\ufffd "); i >= 0 {
		return part[:tail+i]
	}
	return part
}

func byStart(a, b span) int { return cmp.Compare(a.start, b.start) }

func occurrences(text string, needles []string) []span {
	var spans []span
	for _, needle := range needles {
		for from := 0; needle != ""; from++ {
			i := strings.Index(text[from:], needle)
			if i < 0 {
				break
			}
			from += i
			spans = append(spans, span{from, from + len(needle)})
		}
	}
	return spans
}

func replace(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, byStart)
	var out strings.Builder
	done := 0
	for _, s := range spans {
		if s.start >= done {
			out.WriteString(text[done:s.start])
			out.WriteString(Placeholder)
		}
		done = max(done, s.end)
	}
	out.WriteString(text[done:])
	return out.String()
}

func tooShort(value string) bool {
	return utf8.RuneCountInString(value) < MinLength || strings.TrimSpace(value) == ""
}

var secretName = regexp.MustCompile(`PASSWORD|PASSWD|SECRET|TOKEN|APIKEY|(^|_)(PASS|PWD|KEY)(_|$)`)

// IsSecretName reports whether an environment variable's name marks its value
// as secret: it contains PASSWORD, PASSWD, SECRET, TOKEN or APIKEY, or has PASS,
// PWD or KEY as a whole word between underscores. Case does not matter.
func IsSecretName(name string) bool { return secretName.MatchString(strings.ToUpper(name)) }
