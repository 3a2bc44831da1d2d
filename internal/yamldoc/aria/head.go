package aria

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// roleNames are those that a tree can have. A test holds them to the page script's.
const roleNames = `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox
	comment complementary contentinfo definition deletion dialog document emphasis feed figure form grid gridcell
	group heading iframe img insertion link list listbox listitem log main mark marquee math menu menubar menuitem
	menuitemcheckbox menuitemradio meter navigation note option paragraph progressbar radio radiogroup region
	row rowgroup rowheader scrollbar search searchbox sectionfooter sectionheader separator slider spinbutton status
	strong subscript suggestion superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree
	treegrid treeitem graphics-document graphics-object graphics-symbol
	doc-abstract doc-acknowledgments doc-afterword doc-appendix doc-backlink doc-biblioentry doc-bibliography
	doc-biblioref doc-chapter doc-colophon doc-conclusion doc-cover doc-credit doc-credits doc-dedication doc-endnote
	doc-endnotes doc-epigraph doc-epilogue doc-errata doc-example doc-footnote doc-foreword doc-glossary doc-glossref
	doc-index doc-introduction doc-noteref doc-notice doc-pagebreak doc-pagefooter doc-pageheader doc-pagelist doc-part
	doc-preface doc-prologue doc-pullquote doc-qna doc-subtitle doc-tip doc-toc`

var (
	roles = sync.OnceValue(func() []string { return strings.Fields(roleNames) })
	// stateNames is in the order in which they are written.
	stateNames = []string{"checked", "disabled", "expanded", "active", "invalid", "level", "pressed", "selected"}
	// wordsOf lists what a state can be besides true and false.
	wordsOf = map[string][]string{"checked": {"mixed"}, "pressed": {"mixed"}, "invalid": {"grammar", "spelling"}}
)

// head reads a role, its name and its attributes, as in: heading "Orders" [level=1].
func (p *parser) head(key *yamldoc.Node) *Node {
	rest := strings.TrimSpace(key.Text)
	fail := func(message, fix string) {
		p.fail(key, utf8.RuneCountInString(strings.TrimSuffix(strings.TrimSpace(key.Text), rest)), message, fix)
	}
	take := func(n int) { rest = strings.TrimSpace(rest[n:]) }

	node := &Node{Role: rest[:strings.IndexAny(rest+" ", " \t\"/[")]}
	length := len(node.Role)
	switch {
	case node.Role == "image":
		node.Role = "img"
	case node.Role == "generic" || node.Role == "none" || node.Role == "presentation":
		fail("the tree has no "+node.Role+" nodes", "put its children in its place")
	case node.Role == "" || node.Role == "text":
		fail("a line starts with a role, or is text: and its words", `write - button "Save", or - text: Saved`)
	case !slices.Contains(roles(), node.Role):
		fail(fmt.Sprintf("%q is not an ARIA role", node.Role), diag.Suggest(node.Role, roles(), "for words on the page, write - text: ..."))
	}
	take(length)

	if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "/") {
		end := closing(rest)
		if end < 0 {
			fail("the name has no closing "+rest[:1], `put single quotes around a line that holds ": " or " #"`)
			return node
		}
		var fault string
		if node.Name, fault = p.name(rest[:end+1]); fault != "" {
			fail("the name is not a regex: "+fault, `put \ before each literal ( ) [ ] * + ? or /`)
		}
		take(end + 1)
	}
	for rest != "" {
		inside, _, closed := strings.Cut(rest[1:], "]")
		switch {
		case strings.HasPrefix(rest, "- "):
			fail("the line before these children has no colon", "end it with one")
		case rest[0] != '[' || !closed:
			fail(fmt.Sprintf("unexpected %q", rest), `a line reads: role "name" [attribute=value]`)
		default:
			if message, fix := p.state(node, inside); message != "" {
				fail(message, fix)
			}
			take(len(inside) + 2)
			continue
		}
		break
	}
	return node
}

// closing returns the index of the quote or slash that ends a name, or -1.
func closing(text string) int {
	inClass := false
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == text[0] && !inClass:
			return i
		case text[0] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		}
	}
	return -1
}

// name takes one with its quotes or slashes.
func (p *parser) name(written string) (name *Text, fault string) {
	inside := written[1 : len(written)-1]
	if written[0] == '/' {
		pattern, fault := p.regex(inside)
		return &Text{Matches: pattern}, fault
	}
	if unquoted, err := strconv.Unquote(written); err == nil {
		inside = unquoted
	} else {
		inside = strings.NewReplacer(`\\`, `\`, `\`, "").Replace(inside)
	}
	inside, _ = p.expand(inside, verbatim)
	return &Text{Is: &inside}, ""
}

// regex refuses only what JavaScript, which runs it, would refuse too. The page reports the rest.
func (p *parser) regex(source string) (pattern, fault string) {
	if pattern, _ = p.expand(source, regexp.QuoteMeta); pattern == "" {
		return "", "it is empty, so it would match anything"
	}
	_, err := syntax.Parse(pattern, syntax.Perl)
	if found, ok := errors.AsType[*syntax.Error](err); ok && !strings.Contains(pattern, "[^]") {
		switch found.Code {
		case syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingBracket, syntax.ErrMissingRepeatArgument, syntax.ErrInvalidRepeatOp:
			return "", found.Code.String()
		}
	}
	return pattern, ""
}

// state reads what stands between brackets.
func (p *parser) state(node *Node, written string) (message, fix string) {
	name, text, given := strings.Cut(written, "=")
	name = strings.TrimSpace(name)
	if !slices.Contains(stateNames, name) {
		return fmt.Sprintf("unknown attribute %q", name), diag.Suggest(name, stateNames, "use "+diag.Choices(stateNames))
	}
	if _, twice := node.States[name]; twice {
		return name + " is given twice", "remove one"
	}
	text, known := p.expand(strings.TrimSpace(text), verbatim)
	if !given {
		text = "true"
	}
	var value any = text
	switch level, err := strconv.Atoi(text); {
	case !known:
	case name == "level" && (err != nil || level < 1):
		return "level needs a number from 1", "write [level=2]"
	case name == "level":
		value = level
	case text == "true" || text == "false":
		value = text == "true"
	case !slices.Contains(wordsOf[name], text):
		return fmt.Sprintf("%s cannot be %q", name, text), "write " + diag.Choices(append([]string{"true", "false"}, wordsOf[name]...))
	}
	if node.States == nil {
		node.States = map[string]any{}
	}
	node.States[name] = value
	return "", ""
}
