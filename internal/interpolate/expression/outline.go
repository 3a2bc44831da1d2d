package expression

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"

	"github.com/flowctl/flowctl/internal/diag"
)

var ownFunctions = []string{"capture", "totp"}

// outline is what must be known of a tree before any of it is rewritten.
type outline struct {
	names []*ast.IdentifierNode
	// declared holds the names of let, and callees those that are called.
	declared map[string]bool
	callees  map[ast.Node]bool
	// written holds the source of the nodes that messages name.
	written map[ast.Node]string
	// arguments holds the source of a builtin's arguments.
	arguments map[ast.Node][]string
	// nullable holds the source of what is compared with nil.
	nullable map[string]bool
	// operands holds the source of a comparison's two sides, with none for a literal.
	operands map[*ast.BinaryNode][2]string
	// optional holds the members and builtins whose value may be missing, and members each member by what it is taken from.
	optional map[ast.Node]bool
	members  map[ast.Node]*ast.MemberNode
}

func newOutline() *outline {
	return &outline{
		declared: map[string]bool{}, callees: map[ast.Node]bool{}, written: map[ast.Node]string{},
		operands: map[*ast.BinaryNode][2]string{}, optional: map[ast.Node]bool{}, members: map[ast.Node]*ast.MemberNode{},
		arguments: map[ast.Node][]string{}, nullable: map[string]bool{},
	}
}

var comparisons = strings.Fields("== != < <= > >= in contains startsWith endsWith matches")

// Visit implements ast.Visitor.
func (o *outline) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		o.names = append(o.names, n)
	case *ast.VariableDeclaratorNode:
		o.declared[n.Name] = true
	case *ast.CallNode:
		o.callees[n.Callee] = true
	case *ast.BuiltinNode:
		o.written[n] = n.String()
		for _, argument := range n.Arguments {
			o.arguments[n] = append(o.arguments[n], argument.String())
		}
	case *ast.MemberNode:
		o.members[n.Node], o.written[n] = n, n.Node.String()
		if n.Optional {
			o.optional[n], o.optional[n.Node] = true, true
		}
	case *ast.BinaryNode:
		if n.Operator == "??" {
			o.allowMissing(n.Left)
		} else if slices.Contains(comparisons, n.Operator) {
			o.operands[n] = [2]string{operandText(n.Left), operandText(n.Right)}
			o.allowNull(n.Left, n.Right)
			o.allowNull(n.Right, n.Left)
		}
	}
}

func (o *outline) allowNull(side, other ast.Node) {
	isNil := func(node ast.Node) bool { _, is := node.(*ast.NilNode); return is }
	if list, isList := other.(*ast.ArrayNode); isNil(other) || isList && slices.ContainsFunc(list.Nodes, isNil) {
		o.nullable[side.String()] = true
	}
}

func (o *outline) allowMissing(node ast.Node) {
	switch n := node.(type) {
	case *ast.BuiltinNode:
		o.optional[n] = true
	case *ast.ChainNode:
		o.allowMissing(n.Node)
	case *ast.MemberNode:
		o.optional[n] = true
		o.allowMissing(n.Node)
	case *ast.BinaryNode:
		if n.Operator == "??" {
			o.allowMissing(n.Right)
		}
	}
}

func operandText(node ast.Node) string {
	if isLiteral(node) {
		return ""
	}
	return node.String()
}

func isLiteral(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.NilNode, *ast.BoolNode, *ast.IntegerNode, *ast.FloatNode, *ast.StringNode:
		return true
	case *ast.UnaryNode:
		return isLiteral(n.Node)
	case *ast.ArrayNode:
		return !slices.ContainsFunc(n.Nodes, func(item ast.Node) bool { return !isLiteral(item) })
	}
	return false
}

// isOutside reports whether a name stands for something that the expression is given.
func (o *outline) isOutside(name *ast.IdentifierNode) bool {
	return !o.declared[name.Value] && !o.callees[name]
}

// mistake returns the first name that means nothing.
func (o *outline) mistake() *Error {
	for _, name := range o.names {
		known, what, fix := slices.Concat([]string{"vars", "run"}, ElementNames), "name", fmt.Sprintf("write vars.%[1]s for a var, or '%[1]s' for text", name.Value)
		if o.callees[name] {
			known, what, fix = slices.Concat(ownFunctions, builtin.Names), "function", "https://expr-lang.org lists those that there are"
		} else if name.Value == "null" {
			fix = "write nil"
		}
		if (o.callees[name] || !o.declared[name.Value]) && !slices.Contains(known, name.Value) {
			return &Error{Message: fmt.Sprintf("unknown %s %s", what, name.Value), Fix: diag.Suggest(name.Value, known, fix), Offset: name.Location().From}
		}
	}
	return nil
}

func (o *outline) reads() (reads []Read) {
	for _, name := range o.names {
		if !o.isOutside(name) {
			continue
		}
		read := Read{Name: name.Value, Offset: name.Location().From, Optional: o.members[name] != nil && o.optional[o.members[name]]}
		for member := o.members[name]; member != nil; member = o.members[member] {
			if key, ok := member.Property.(*ast.StringNode); ok && !member.Method {
				read.Path = append(read.Path, key.Value)
			} else if index, ok := member.Property.(*ast.IntegerNode); ok {
				read.Path = append(read.Path, strconv.Itoa(index.Value))
			} else {
				break
			}
		}
		reads = append(reads, read)
	}
	return reads
}
