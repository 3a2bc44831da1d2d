package expression

import (
	"cmp"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// stateName and the operations' names have a space, so that no expression can say them.
const stateName = " state"

// rewriter puts calls of the operations in place of the nodes that are too lenient, or unbounded.
type rewriter struct {
	*outline
	// Unless strict, only names are replaced.
	strict bool
	// done holds what each node became, since a < b < c has b in the tree twice.
	done map[ast.Node]ast.Node
}

// Visit implements ast.Visitor. A node's children have been rewritten by then.
func (r *rewriter) Visit(node *ast.Node) {
	at := *node
	if name, ok := at.(*ast.IdentifierNode); r.done[at] != nil || ok && strings.HasPrefix(name.Value, " ") {
		return
	}
	defer func() { r.done[at] = *node }()
	if n, ok := at.(*ast.BinaryNode); ok {
		n.Left = cmp.Or(r.done[n.Left], n.Left)
	}
	// The evaluation comes last, since ?. leaves a chain from within the first argument.
	call := func(operation string, arguments ...ast.Node) ast.Node {
		made := &ast.CallNode{Callee: &ast.IdentifierNode{Value: " " + operation}, Arguments: append(arguments, &ast.IdentifierNode{Value: stateName})}
		made.SetLocation(at.Location())
		return made
	}
	text := func(value string) ast.Node { return &ast.StringNode{Value: value} }
	flag := func(value bool) ast.Node { return &ast.BoolNode{Value: value} }
	if name, ok := at.(*ast.IdentifierNode); ok && r.isOutside(name) {
		*node = call("given", text(name.Value))
	}
	if !r.strict {
		return
	}
	switch n := at.(type) {
	case *ast.MemberNode:
		if !n.Method && !n.Optional {
			*node = call("member", n.Node, n.Property, text(r.written[n]), flag(r.optional[n]), flag(!isLiteral(n.Property)))
		}
	case *ast.PredicateNode:
		n.Node = call("pass", n.Node)
	case *ast.ArrayNode, *ast.MapNode:
		*node = call("bounded", n)
	case *ast.BuiltinNode:
		if n.Name == "sum" && len(n.Arguments) == 2 {
			// The terms are checked as a list.
			n.Arguments[0] = call("argument", n.Arguments[0], text(n.Name), text(r.arguments[n][0]), flag(true))
			n.Arguments = []ast.Node{&ast.BuiltinNode{Name: "map", Arguments: n.Arguments}}
			n.Arguments[0].SetLocation(at.Location())
			r.done[n.Arguments[0]] = n.Arguments[0]
		}
		for i, argument := range n.Arguments {
			if _, isPredicate := argument.(*ast.PredicateNode); !isPredicate {
				n.Arguments[i] = call("argument", argument, text(n.Name), text(r.arguments[n][i]), flag(i == 0))
			}
		}
		if n.Name == "fromJSON" && len(n.Arguments) == 1 {
			*node = call("parse", n.Arguments[0])
		}
		*node = call("result", *node, text(n.Name), text(r.written[n]), flag(r.optional[n] || r.nullable[r.written[n]]))
	case *ast.BinaryNode:
		sides, compares := r.operands[n]
		if compares {
			n.Left, n.Right = call("operand", n.Left, text(sides[0])), call("operand", n.Right, text(sides[1]))
		}
		switch n.Operator {
		case "==", "!=", "in":
			for i, side := range []*ast.Node{&n.Left, &n.Right} {
				if r.doubtsNull(sides[i], n.Operator) {
					*side = call("present", *side, text(sides[i]))
				}
			}
			var both string
			if sides[0] != "" && sides[1] != "" {
				both = sides[0] + " and " + sides[1]
			}
			*node = call("compare", n.Left, n.Right, text(n.Operator), text(both))
		case "<", "<=", ">", ">=":
			*node = call("order", n.Left, n.Right, text(n.Operator))
		case "+", "-", "*", "/", "**", "^":
			n.Left, n.Right = call("term", n.Left), call("term", n.Right)
			*node = call("calculated", n, text(n.Operator))
		case "contains", "startsWith", "endsWith", "matches":
			n.Left, n.Right = call("text", n.Left, text(n.Operator), flag(false)), call("text", n.Right, text(n.Operator), flag(true))
		}
	}
}

// doubtsNull spares a search among items, such as any(list, .owner == 'bob'), where some may well be null.
func (r *rewriter) doubtsNull(source, operator string) bool {
	isItem := strings.HasPrefix(source, "#") || strings.HasPrefix(source, ".")
	return source != "" && !r.nullable[source] && (operator == "!=" || !isItem)
}
