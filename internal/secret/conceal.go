package secret

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/diag"
)

// Conceal masks in a problem some secrets, and the credentials that its source line shows.
// The line keeps its columns, so that the caret stays right.
func Conceal(problem *diag.Diagnostic, secrets []string) {
	secrets = slices.Concat(secrets, inLine(problem.Source))
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	for _, secret := range secrets {
		if tooShort(secret) { // Masking it wherever it occurs would garble the line and give it away.
			continue
		}
		padding := strings.Repeat(" ", utf8.RuneCountInString(secret)-len(Placeholder))
		problem.Source = strings.ReplaceAll(problem.Source, secret, Placeholder+padding)
		problem.Message = strings.ReplaceAll(problem.Message, secret, Placeholder)
		problem.Fix = strings.ReplaceAll(problem.Fix, secret, Placeholder)
	}
	problem.Source, problem.Message, problem.Fix = MaskURLs(problem.Source), MaskURLs(problem.Message), MaskURLs(problem.Fix)
}

// ConcealLine is Conceal for a source line alone.
func ConcealLine(line string) string {
	problem := diag.Diagnostic{Position: diag.Position{Source: line}}
	Conceal(&problem, nil)
	return problem.Source
}

// A value's closing quote is optional, since the line may be shown for lacking it.
const yamlValue = `["']?\s*:\s*(?:"((?:[^"\\]|\\.)*)|'((?:[^']|'')*)|([^\s{\[*,}][^,}]*))`

var (
	headerEntry   = regexp.MustCompile(`(?i)(?:^[\s-]*|[{,]|headers:)\s*["']?((?:proxy-)?authorization|cookie)` + yamlValue)
	passwordEntry = regexp.MustCompile(`(?:^\s*|http_auth.*\b)password` + yamlValue)
	addressEntry  = regexp.MustCompile(`\b(?:proxy|base_url)` + yamlValue)
)

// inLine returns the credentials that stand in a line of YAML, which need not be valid.
func inLine(line string) []string {
	found := InURLs(line)
	for _, match := range headerEntry.FindAllStringSubmatch(line, -1) {
		// Without an = it is no cookie but the name of one.
		if name, value := match[1], strings.Join(match[2:], ""); !strings.EqualFold(name, "cookie") || strings.Contains(value, "=") {
			found = append(found, InHeader(name, value)...)
		}
	}
	for _, match := range passwordEntry.FindAllStringSubmatch(line, -1) {
		found = append(found, strings.TrimSpace(strings.Join(match[1:], "")))
	}
	for _, match := range addressEntry.FindAllStringSubmatch(line, -1) {
		found = append(found, InAddress(strings.Join(match[1:], ""))...)
	}
	return slices.DeleteFunc(found, func(text string) bool { return strings.Contains(text, "${") })
}
