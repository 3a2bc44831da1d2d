package shape

import (
	"regexp"
	"strings"
	"sync"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// nearVariable matches what was probably meant as a variable but is left alone.
var nearVariable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^$])(\$\{(?:\s+(?:vars|env)\.[^}]*|(?:var|Vars|VARS|ENV|Env|envs|data|row|fixtures)\.[^}]*|(?:vars|env)\.[^}]*[\[\s][^}\w]*|vars\.[^}]*\])\}|\$?\{\{\s*(?:vars|env)\.[^}]*\}\})`)
})

// lint looks for text that is valid YAML but not what its author meant. It reports false after an error.
func (d *Decoder) lint(n *yamldoc.Node, s *Shape) bool {
	if d.Lookup != nil || d.Literal {
		return true
	}
	if lost := valueInComment(n); lost != "" {
		problem := diag.Diagnostic{
			Position: n.PositionOf(lost), Warning: s.static,
			Message: "YAML reads everything from this # on as a comment",
			Fix:     "write " + yamldoc.Quote(n.Text+" "+lost) + ", or put a space after the # of a comment",
		}
		d.report(n, problem)
		return s.static
	}
	if n.Plain && (strings.HasPrefix(n.Text, "“") && strings.HasSuffix(n.Text, "”") || strings.HasPrefix(n.Text, "‘") && strings.HasSuffix(n.Text, "’")) {
		d.warn(n, "curly quotes do not quote in YAML: they are part of this value", `use " instead, or put " around them if the page shows them`)
	}
	if s.format != "code" && !s.static && strings.Contains(n.Text, "{") {
		if match := nearVariable().FindStringSubmatch(n.Text); match != nil {
			d.warn(n, match[1]+" is not a variable, and stays as it is", "write ${vars.name}, ${vars.list.0} or ${env.NAME}; for the text itself start with $${")
		}
	}
	return true
}

// valueInComment returns a comment that looks like the value, or the rest of it: "#id", not "# note".
func valueInComment(n *yamldoc.Node) string {
	rest := n.Following()
	if n.Text == "" {
		rest = " " + strings.TrimLeft(rest, " :")
	}
	if len(rest) < 3 || !strings.HasPrefix(rest, " #") || rest[2] == ' ' || rest[2] == '#' || n.Text != "" && rest[2] >= 0x80 {
		return ""
	}
	lost, _, _ := strings.Cut(rest[1:], " # ")
	return strings.TrimSpace(lost)
}
