package expression

import "github.com/expr-lang/expr/ast"

// stateName and the operations' names have a space, so that no expression can say them.
const stateName = " state"

// rewriter puts calls of the operations in place of the nodes that are too lenient, or unbounded.
type rewriter struct {
	*outline
	// Unless strict, only names are replaced.
	strict bool
}

// Visit implements ast.Visitor. A node's children have been rewritten by then.
func (r *rewriter) Visit(node *ast.Node) {
	at := *node
	// The evaluation comes last, since ?. leaves a chain from within the first argument.
	call := func(operation string, arguments ...ast.Node) ast.Node {
		made := &ast.CallNode{Callee: &ast.IdentifierNode{Value: " " + operation}, Arguments: append(arguments, &ast.IdentifierNode{Value: stateName})}
		made.SetLocation(at.Location())
		return made
	}
	text := func(value string) ast.Node { return &ast.StringNode{Value: value} }
	if name, ok := at.(*ast.IdentifierNode); ok && r.isOutside(name) {
		*node = call("given", text(name.Value))
	}
	if !r.strict {
		return
	}
	switch n := at.(type) {
	case *ast.MemberNode:
		if !n.Method && !n.Optional {
			*node = call("member", n.Node, n.Property, text(r.written[n]), &ast.BoolNode{Value: r.optional[n]})
		}
	case *ast.PredicateNode:
		n.Node = call("pass", n.Node)
	case *ast.ArrayNode, *ast.MapNode:
		*node = call("bounded", n)
	case *ast.BuiltinNode:
		if n.Name == "all" && len(n.Arguments) > 0 {
			n.Arguments[0] = call("each", n.Arguments[0], text(r.written[n]))
		}
		*node = call("bounded", n)
	case *ast.BinaryNode:
		if sides, compares := r.operands[n]; compares {
			n.Left, n.Right = call("operand", n.Left, text(sides[0])), call("operand", n.Right, text(sides[1]))
		}
		switch n.Operator {
		case "==", "!=", "in":
			*node = call("compare", n.Left, n.Right, text(n.Operator))
		case "contains", "startsWith", "endsWith", "matches":
			n.Left, n.Right = call("text", n.Left, text(n.Operator)), call("text", n.Right, text(n.Operator))
		}
	}
}
