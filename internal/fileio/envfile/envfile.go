// Package envfile reads dotenv files.
package envfile

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
)

// Env holds the variables of an env file. The nil Env holds none.
type Env map[string]string

// Lookup returns a variable of the file, else of the process. PWD comes only from the file: there
// it means a password, in the process a folder.
func (e Env) Lookup(name string) (string, bool) {
	if value, ok := e[name]; ok || name == "PWD" {
		return value, ok
	}
	return os.LookupEnv(name)
}

// Read reads an env file. The problems never quote a value.
//
// A line is NAME=value, perhaps after "export". A value without quotes ends before " #". One in
// quotes or backticks may span lines; double quotes know the escapes \n, \r, \t, \", \\ and \$.
// Nothing expands, and of two lines with one name the later wins.
func Read(path string) (Env, diag.List) {
	name := path
	if filepath.IsAbs(path) {
		name = fileio.Shown(path)
	}
	data, err := fileio.ReadSource(path)
	if err != nil {
		return nil, diag.List{{Position: diag.Position{File: name}, Message: "cannot read the env file: " + err.Error()}}
	}
	return parse(name, data)
}

func parse(file string, data []byte) (Env, diag.List) {
	text, problem := fileio.Decode(file, data)
	if problem != nil {
		return nil, diag.List{*problem}
	}
	p := parser{file: file, text: text}
	env := Env{}
	for p.at < len(text) && len(p.problems) < maxProblems {
		p.skipBlanks()
		if rest := p.restOfLine(); rest != "" && rest[0] != '#' {
			p.assignment(env)
		}
		p.advance(len(p.restOfLine()) + 1)
	}
	if len(p.problems) > 0 {
		return nil, p.problems
	}
	return env, nil
}

const (
	maxProblems = 100
	blanks      = " \t\u00a0"
)

type parser struct {
	file, text string
	at         int
	problems   diag.List
}

func (p *parser) restOfLine() string {
	rest, _, _ := strings.Cut(p.text[p.at:], "\n")
	return rest
}

func (p *parser) advance(bytes int) { p.at = min(p.at+bytes, len(p.text)) }

func (p *parser) skipBlanks() {
	rest := p.text[p.at:]
	p.advance(len(rest) - len(strings.TrimLeft(rest, blanks)))
}

func (p *parser) fail(message, fix string) {
	problem := diag.At(p.text, p.at, message, fix)
	problem.File = p.file
	p.problems = append(p.problems, *problem)
}

func (p *parser) assignment(env Env) {
	left, _, found := strings.Cut(p.restOfLine(), "=")
	words := strings.Fields(left)
	if len(words) == 2 && words[0] == "export" {
		words = words[1:]
	}
	switch {
	case !found:
		p.fail("this line has no =", "write NAME=value; a comment starts with #, and a value of several lines needs quotes")
		return
	case len(words) != 1 || strings.ContainsFunc(words[0], notInName):
		p.fail("what stands before the = is not a name", "write NAME=value, with only letters, digits and _ in the name")
		return
	}
	p.advance(len(left) + 1)
	env[words[0]] = p.value(words[0])
}

func notInName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.-", r)
}

func (p *parser) value(name string) string {
	plain := p.restOfLine()
	p.skipBlanks()
	switch rest := p.restOfLine(); {
	case strings.HasPrefix(rest, `"`), strings.HasPrefix(rest, "'"):
		return p.quoted(name)
	case strings.HasPrefix(rest, "`"):
		// A password may start with a backtick. With no partner it is plain text, as in dotenv.
		if inside, after, closed := strings.Cut(p.text[p.at+1:], "`"); closed && endsValue(after) {
			p.advance(len(inside) + 2)
			return inside
		}
	case strings.HasPrefix(rest, "“"), strings.HasPrefix(rest, "‘"):
		p.fail("the value of "+name+" starts with a curly quote", `use " instead, or put " around the value if the curly quote is part of it`)
	}
	plain, _, _ = strings.Cut(plain, " #")
	plain, _, _ = strings.Cut(plain, "\t#")
	return strings.Trim(plain, blanks)
}

// endsValue reports whether nothing but a comment is left of the line after a closing quote.
func endsValue(after string) bool {
	after = strings.TrimLeft(after, blanks)
	return after == "" || after[0] == '\n' || after[0] == '#'
}

var escapes = map[byte]byte{'n': '\n', 'r': '\r', 't': '\t', '"': '"', '\\': '\\', '$': '$'}

func (p *parser) quoted(name string) string {
	rest := p.text[p.at:]
	var value []byte
	for i := 1; i < len(rest); i++ {
		switch c := rest[i]; {
		case c == '\\' && rest[0] == '"' && i+1 < len(rest) && escapes[rest[i+1]] != 0:
			i++
			value = append(value, escapes[rest[i]])
		case c != rest[0]:
			value = append(value, c)
		default:
			if !endsValue(rest[i+1:]) {
				p.fail("the quotes around the value of "+name+" do not pair up", "close the quote at the end of the value, and use the other kind inside it")
				return ""
			}
			p.advance(i + 1)
			return string(value)
		}
	}
	p.fail("the quote before the value of "+name+" is never closed", "add the closing quote")
	return ""
}
