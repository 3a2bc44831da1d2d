package schema

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// writtenSecrets returns the secrets that stand in a flow as plain text.
func writtenSecrets(flow *yamldoc.Node) []string {
	var secrets []string
	var add func(node *yamldoc.Node)
	add = func(node *yamldoc.Node) {
		if node == nil {
			return
		}
		for line := range strings.Lines(node.Written()) {
			if line = strings.TrimSpace(line); line != "" && len(interpolate.Find(line)) == 0 {
				secrets = append(secrets, line)
			}
		}
		for _, item := range node.Items {
			add(item)
		}
	}
	holders := append([]*yamldoc.Node{flow.Get("vars"), flow.Get("fixtures")}, flow.Get("data").Elements()...)
	add(flow.Get("emulate").Get("http_auth").Get("password"))
	for _, step := range slices.Concat(flow.Get("steps").Elements(), flow.Get("teardown").Elements()) {
		holders = append(holders, step.Get("vars"))
		add(step.Get("http_auth").Get("password"))
		if strings.EqualFold(step.Get("secret").Scalar(), "true") || typesPassword(step) {
			add(step.Get("text"))
			add(step.Get("value"))
			add(step.Get("code"))
		}
	}
	marked := nameSet{}
	for _, name := range flow.Get("secrets").Elements() {
		marked[name.Text] = true
	}
	for _, holder := range holders {
		for name, value := range holder.All() {
			if marked[name] {
				add(value)
			}
		}
	}
	return secrets
}

// typesPassword takes the locator's word for what kind of field it finds.
func typesPassword(step *yamldoc.Node) bool {
	if step.Get("do").Scalar() != "type" {
		return false
	}
	for name, value := range step.All() {
		for _, part := range append([]*yamldoc.Node{value}, value.Items...) {
			if name != "text" && name != "expect" && strings.Contains(strings.ToLower(part.Text), "password") {
				return true
			}
		}
	}
	return false
}

// conceal masks secrets in a problem. Its source line keeps its columns, so that the caret stays right.
func conceal(problem *Diagnostic, secrets []string) {
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	for _, secret := range secrets {
		length := utf8.RuneCountInString(secret)
		if length < 4 { // Masking it wherever it occurs would garble the line and give it away.
			continue
		}
		problem.Source = strings.ReplaceAll(problem.Source, secret, "***"+strings.Repeat(" ", length-3))
		problem.Message = strings.ReplaceAll(problem.Message, secret, "***")
		problem.Fix = strings.ReplaceAll(problem.Fix, secret, "***")
	}
}

// concealed masks in each problem the secrets of its file.
func (l *loader) concealed(problems Diagnostics) Diagnostics {
	byFile := map[string][]int{}
	for i, problem := range problems {
		byFile[problem.File] = append(byFile[problem.File], i)
	}
	for _, s := range l.sources {
		if byFile[s.name] == nil {
			continue
		}
		var secrets []string
		for _, doc := range s.documents {
			secrets = append(secrets, writtenSecrets(l.withDefaults(doc.node, asTest))...)
		}
		for _, i := range byFile[s.name] {
			conceal(&problems[i], secrets)
			// In a file that does not parse there is no telling which part of the line is the secret.
			if s.documents == nil && mayHoldSecret(problems[i].Source, s.secretNames) {
				problems[i].Source = ""
				if strings.Contains(problems[i].Fix, "write ") {
					problems[i].Fix = "put the value in quotes"
				}
			}
		}
	}
	return problems
}

var (
	secretsKey = regexp.MustCompile(`(?m)^secrets:(.*(?:\n[ \t-].*)*)`)
	nameInList = regexp.MustCompile(`[\pL\pN_][\pL\pN_-]*`)
)

// secretNamesIn finds what secrets keys list in text that is not valid YAML.
func secretNamesIn(text []byte) []string {
	var names []string
	for _, key := range secretsKey.FindAllSubmatch(text, -1) {
		names = append(names, nameInList.FindAllString(string(key[1]), -1)...)
	}
	return names
}

func mayHoldSecret(line string, names []string) bool {
	lower := strings.ToLower(line)
	return strings.Contains(lower, "secret: true") || strings.Contains(lower, "password") ||
		slices.ContainsFunc(names, func(name string) bool { return strings.Contains(line, name+":") })
}
