// Package expression compiles and evaluates the flow language's expressions. They are those of
// expr-lang/expr, made strict where its leniency would let a wrong check pass.
package expression

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// ElementNames are in scope only beside an element.
var ElementNames = []string{"count", "texts", "boxes", "text", "value", "box"}

// Expression is safe for concurrent use.
type Expression struct {
	program *vm.Program
	// Reads holds what it takes from outside, in the order written.
	Reads []Read
}

// Read is a name that an expression uses, with as much of a path into it as is written out.
type Read struct {
	// Name is vars, run or one of ElementNames.
	Name string
	Path []string
	// Optional is set if the expression allows for the path's first key to be missing.
	Optional bool
	// Offset counts characters into the source.
	Offset int
}

// Error is a mistake at a place in an expression.
type Error struct {
	Message, Fix string
	// Offset counts characters into the source.
	Offset int
	// QuotesValues is set if Message may show a value that was computed.
	QuotesValues bool
}

func (e *Error) Error() string { return e.Message }

// In locates the error in the scalar that holds the expression, which messages call label.
func (e *Error) In(node *yamldoc.Node, label string) diag.Diagnostic {
	problem := diag.Diagnostic{Position: node.PositionAt(e.Offset), Message: label + ": " + e.Message, Fix: e.Fix}
	if strings.HasPrefix(node.Following(), " #") {
		problem.Fix = "put the expression in quotes: YAML reads everything from # on as a comment"
	}
	return problem
}

// maxCached bounds the cache in a server that is sent ever new expressions.
const maxCached = 10_000

var cache struct {
	sync.Mutex
	bySource map[string]*Expression
}

// Compile checks an expression.
func Compile(source string) (*Expression, *Error) {
	cache.Lock()
	defer cache.Unlock()
	if known := cache.bySource[source]; known != nil {
		return known, nil
	}
	compiled, err := compile(source)
	if err != nil {
		return nil, err
	}
	if cache.bySource == nil || len(cache.bySource) >= maxCached {
		cache.bySource = map[string]*Expression{}
	}
	cache.bySource[source] = compiled
	return compiled, nil
}

func compile(source string) (*Expression, *Error) {
	if found := interpolate.Find(source); len(found) > 0 {
		fix := fmt.Sprintf("write %s.%s, outside any quotes", found[0].Scope, found[0].Path)
		if found[0].Scope == "env" {
			fix = "give it to a var under vars, and write that var's name"
		}
		return nil, &Error{Message: "${...} does not expand in an expression", Fix: fix, Offset: len([]rune(source[:found[0].Start]))}
	}
	// The strict operations take any type, so types are checked without them first.
	if _, err := build(source, false); err != nil {
		return nil, err
	}
	return build(source, true)
}

func build(source string, strict bool) (*Expression, *Error) {
	outline := newOutline()
	program, err := expr.Compile(source, append(functions(), expr.Patch(outline), expr.Patch(&rewriter{outline, strict, map[ast.Node]ast.Node{}}), expr.Optimize(false))...)
	if mistake := outline.mistake(); mistake != nil {
		return nil, mistake
	} else if err != nil {
		return nil, errorOf(err)
	}
	return &Expression{program: program, Reads: outline.reads()}, nil
}

func errorOf(err error) *Error {
	located, ok := errors.AsType[*file.Error](err)
	if !ok {
		return &Error{Message: err.Error()}
	}
	if own, ok := errors.AsType[*Error](located.Prev); ok {
		return &Error{Message: own.Message, Fix: own.Fix, Offset: located.From, QuotesValues: own.QuotesValues}
	}
	result := &Error{Message: strings.ReplaceAll(located.Message, "interface {}", "any"), Offset: located.From, QuotesValues: true}
	switch conversion := failedConversion().FindStringSubmatch(result.Message); {
	case strings.Contains(result.Message, "expression.long"):
		result = tooLong()
		result.Offset = located.From
	case conversion != nil:
		result.Message, result.QuotesValues = fmt.Sprintf("this needs %s, not %s", kindOfType(conversion[2]), kindOfType(conversion[1])), false
	case strings.HasPrefix(result.Message, "reflect") || strings.HasPrefix(result.Message, "runtime error: hash"):
		result.Message, result.QuotesValues = "this is given a value of a type that it cannot take", false
	case strings.Contains(result.Message, "memory budget"):
		result.Message = "the expression makes more than the limit of 1,000,000 new items and characters"
	case strings.HasPrefix(result.Message, "invalid operation") && strings.Contains(result.Message, "string") && (strings.Contains(result.Message, "int") || strings.Contains(result.Message, "float")):
		result.Fix = convertFix
	}
	return result
}

var failedConversion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^interface conversion: .* is (.+), not (.+)`) })

// kindOfType is KindOf for the name of a Go type.
func kindOfType(name string) string {
	for prefix, kind := range map[string]string{
		"nil": "null", "string": "a string", "bool": "a boolean", "int": "a number", "float": "a number",
		"[]": "a list", "map": "a map", "time.Time": "a date", "time.Duration": "a duration",
	} {
		if strings.HasPrefix(name, prefix) {
			return kind
		}
	}
	return "another type"
}

// Uses reports whether the expression reads a name.
func (e *Expression) Uses(name string) bool {
	return slices.ContainsFunc(e.Reads, func(read Read) bool { return read.Name == name })
}
