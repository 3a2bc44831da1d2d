package schema

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// written collects the secrets that stand in a flow as plain text.
type written struct {
	texts []string
	// paths names the vars that are secret, or that a secret is made from.
	paths []string
}

// writtenSecrets returns the secrets that stand in a flow as plain text.
func writtenSecrets(flow *yamldoc.Node) []string {
	var w written
	for _, path := range flow.Get("secrets").Elements() {
		w.paths = append(w.paths, path.Text)
	}
	w.credentials(flow.Get("emulate"))
	for _, user := range flow.Get("users").All() {
		w.credentials(user.Get("emulate"))
	}
	for _, spec := range flow.Get("fixtures").All() {
		if isMarkedSecret(spec) {
			for _, source := range []string{"const", "template", "pick", "values"} {
				w.add(spec.Get(source))
			}
		}
	}
	holders := append([]*yamldoc.Node{flow.Get("vars"), flow.Get("fixtures")}, flow.Get("data").Elements()...)
	for _, step := range stepNodes(flow) {
		holders = append(holders, step.Get("vars"))
		w.credentials(step)
		if isMarkedSecret(step) || typesPassword(step) {
			w.add(step.Get("text"))
			w.add(step.Get("value"))
			w.add(step.Get("code"))
		}
	}
	// Adding a var may bring more paths.
	followed := nameSet{}
	for ; len(w.paths) > 0; w.paths = w.paths[1:] {
		if path := w.paths[0]; !followed[path] {
			followed[path] = true
			for _, holder := range holders {
				w.add(nodeAt(holder, path))
			}
		}
	}
	return w.texts
}

// stepNodes returns the steps under a node, at any depth.
func stepNodes(holder *yamldoc.Node) (steps []*yamldoc.Node) {
	for _, step := range slices.Concat(holder.Get("steps").Elements(), holder.Get("else").Elements(), holder.Get("teardown").Elements()) {
		steps = append(append(steps, step), stepNodes(step)...)
	}
	return steps
}

func isMarkedSecret(node *yamldoc.Node) bool {
	return strings.EqualFold(node.Get("secret").Scalar(), "true")
}

func (w *written) add(node *yamldoc.Node) {
	if node == nil {
		return
	}
	for line := range strings.Lines(node.Written()) {
		w.addText(line)
	}
	for _, item := range node.Items {
		w.add(item)
	}
}

func (w *written) addText(text string) {
	references := interpolate.Find(text)
	if text = strings.TrimSpace(text); text != "" && len(references) == 0 {
		w.texts = append(w.texts, text)
	}
	for _, reference := range references {
		if reference.Scope == "vars" {
			w.paths = append(w.paths, reference.Path)
		}
	}
}

// credentials adds what a step, or an emulate key, signs in with.
func (w *written) credentials(sender *yamldoc.Node) {
	w.add(sender.Get("http_auth").Get("password"))
	w.add(sender.Get("basic").Get("password"))
	for name, value := range sender.Get("headers").All() {
		for _, text := range secret.InHeader(name, value.Written()) {
			w.addText(text)
		}
	}
}

// nodeAt follows a path into vars, fixtures or a row, or returns nil. A name may have a dot of its own.
func nodeAt(holder *yamldoc.Node, path string) *yamldoc.Node {
	for _, root := range (interpolate.Reference{Scope: "vars", Path: path}).Roots() {
		node := holder.Get(root)
		if node == nil {
			continue
		}
		if constant := node.Get("const"); constant != nil && root != path {
			node = constant
		}
		for _, key := range strings.Split(path[len(root):], ".")[1:] {
			if i, err := strconv.Atoi(key); err == nil && node != nil && node.Kind == yamldoc.List && i >= 0 && i < len(node.Items) {
				node = node.Items[i]
			} else {
				node = node.Get(key)
			}
		}
		return node
	}
	return nil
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

// concealed masks in each problem the secrets of its file.
func (l *loader) concealed(problems Diagnostics) Diagnostics {
	byFile := map[string][]int{}
	for i, problem := range problems {
		secret.Conceal(&problems[i], nil) // It may lie in the config's defaults, which are no source.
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
			secret.Conceal(&problems[i], secrets)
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
