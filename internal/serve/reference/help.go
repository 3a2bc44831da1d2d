package reference

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/yamldoc"
)

//go:embed help.tmpl
var helpLayout string

// Help returns the flow language on one page of plain text, for a model.
func Help() (string, error) { return render(helpLayout) }

// Topic returns the reference's part on an action or a group of keys, and the topics that there are.
func Topic(name string) (text string, topics []string, err error) {
	page, err := Page()
	page, config, _ := strings.Cut(page, "\n## Config\n")
	if config, _, _ = strings.Cut(config, "\n## "); name == "config" {
		text = strings.TrimSpace(config)
	}
	topics = []string{"config"}
	for _, section := range strings.Split(strings.ReplaceAll(page, "\n### ", "\n## "), "\n## ")[1:] {
		title, body, _ := strings.Cut(section, "\n")
		title = strings.ReplaceAll(strings.ToLower(title), " ", "_")
		if topics = append(topics, title); title == name {
			text = strings.TrimSpace(body)
		}
	}
	return text, topics, err
}

// Actions returns the name of every action.
func Actions() ([]string, error) {
	w, err := newWriter()
	if err != nil {
		return nil, err
	}
	return w.actionNames(), nil
}

func (w writer) actionNames() []string {
	var names []string
	for _, name := range w.definitions["step"].Get("properties").Get("do").Get("enum").Items {
		if w.definitions["do_"+name.Text] != nil {
			names = append(names, name.Text)
		}
	}
	return names
}

// names lists the keys of definitions, with the choices or the inner keys of each.
func (w writer) names(definitions ...string) string {
	var names []string
	for _, definition := range definitions {
		names = append(names, w.signatures(w.definitions[definition])...)
	}
	return strings.Join(names, ", ")
}

func (w writer) signatures(s *yamldoc.Node) []string {
	var signatures []string
	for name, key := range s.Get("properties").All() {
		if slices.ContainsFunc(s.Get("required").Elements(), func(n *yamldoc.Node) bool { return n.Text == name }) {
			name += "*"
		}
		if inner := w.signatures(key); inner != nil {
			name += "{" + strings.Join(inner, ", ") + "}"
		} else if target(key) == "point" {
			name += "{x, y}"
		} else if takes := w.takes(key); strings.HasPrefix(takes, "`") {
			listed, _, _ := strings.Cut(takes, " or ")
			name += "=" + strings.NewReplacer("`", "", ", ", "|").Replace(listed)
		}
		signatures = append(signatures, name)
	}
	return signatures
}

var choices = regexp.MustCompile(`=[^,}]+`)

// actionLines lists each with its keys. Their choices and meanings are left to its topic.
func (w writer) actionLines() string {
	var lines []string
	for _, name := range w.actionNames() {
		action := w.definitions["do_"+name]
		var keys []string
		for _, part := range action.Get("allOf").Items {
			switch target(part) {
			case "needsTarget":
				keys = append(keys, "L*")
			case "mayTarget", "targetKeys":
				keys = append(keys, "L")
			case "emulation":
				keys = append(keys, w.names("emulation"))
			}
		}
		lines = append(lines, name+"("+choices.ReplaceAllString(strings.Join(append(keys, w.signatures(action)...), ", "), "")+")")
	}
	return strings.Join(lines, "\n")
}
