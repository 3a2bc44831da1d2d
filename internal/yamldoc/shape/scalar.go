package shape

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

func (d *Decoder) scalar(n *yamldoc.Node, s *Shape, label string) any {
	if n.Kind == yamldoc.Null {
		switch {
		case s.allows("null") && (n.Text == "null" || n.Text == "~"):
			return nil
		case n.Text == "" || n.Text == "~" || n.Text == "null" && (!n.Plain || s.static) || !s.allows("string"):
			d.mismatch(n, s, label)
			return nil
		}
	}
	if s.allows("string") && s.enum == nil && !d.lint(n, s) {
		return n.Text
	}
	text, variable, known := d.expand(n, s)
	if !known {
		return text
	}
	if variable {
		label = fmt.Sprintf("%s, once %s is expanded,", label, interpolate.Find(n.Text)[0])
	}
	var value any = text
	if !s.allows("string") {
		var ok bool
		if value, ok = typed(text, s); !ok || n.Kind == yamldoc.String && !variable {
			d.mismatch(n, s, label)
			return nil
		}
	}
	if d.enforce(n, s, label, value) && s.format != "" {
		return d.formatted(n, s.format, label, text)
	}
	return value
}

// expand returns a scalar's text, whether it had a variable, and whether its final text is known.
func (d *Decoder) expand(n *yamldoc.Node, s *Shape) (text string, variable, known bool) {
	if d.Literal || s.static || !strings.Contains(n.Text, "${") {
		return n.Text, false, true
	}
	variable = len(interpolate.Find(n.Text)) > 0
	if variable && d.Lookup == nil {
		_, whole := interpolate.Whole(n.Text)
		return n.Text, false, !whole && !s.allows("string") && s.scalars == ""
	}
	text, err := d.budget.Expand(n.Text, d.Lookup)
	if undefined, ok := errors.AsType[*interpolate.Error](err); ok {
		d.report(n, diag.Diagnostic{Position: n.PositionOf(undefined.Reference.String()), Message: undefined.Error(), Fix: undefined.Fix()})
	} else if err != nil {
		d.report(n, interpolate.TooLarge(n.Position()))
	}
	return text, variable, err == nil
}

func (d *Decoder) expandsToNumber(n *yamldoc.Node) bool {
	if d.Lookup == nil {
		return false
	}
	text, _ := d.budget.Expand(n.Text, d.Lookup) // Decoding it reports the error.
	_, ok := number(strings.TrimSpace(text))
	return ok
}

func typed(text string, s *Shape) (any, bool) {
	text = strings.TrimSpace(text)
	if s.allows("boolean") {
		return strings.EqualFold(text, "true"), strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
	}
	value, ok := number(text)
	return value, ok && (s.allows("number") || value == math.Trunc(value))
}

// number reads a finite number. A leading zero does not make it octal.
func number(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil {
		whole, err := strconv.ParseInt(text, 0, 64)
		return float64(whole), err == nil
	}
	return value, !math.IsNaN(value) && !math.IsInf(value, 0)
}

// freeForm decodes a value of any structure.
func (d *Decoder) freeForm(n *yamldoc.Node, s *Shape, label string) any {
	asText := s.scalars == "text"
	switch {
	case n.Kind == yamldoc.Map:
		result := make(object, len(n.Keys))
		for i, key := range n.Keys {
			result[key.Text] = d.Decode(n.Items[i], s, key.Text)
		}
		return result
	case n.Kind == yamldoc.List:
		list := make([]any, len(n.Items))
		for i, item := range n.Items {
			list[i] = d.Decode(item, s, label)
		}
		return list
	case n.Kind == yamldoc.Null && n.Text == "" && (asText || valueInComment(n) != ""):
		d.mismatch(n, s, label)
		return nil
	case n.Kind == yamldoc.Null && (!asText || n.Text == "null" || n.Text == "~"):
		return nil
	case n.Kind == yamldoc.Bool && (!asText || n.Text == "true" || n.Text == "false"):
		return strings.EqualFold(n.Text, "true")
	case n.Kind == yamldoc.Number && (!asText || !n.Plain):
		value, ok := number(n.Text)
		if !ok {
			d.fail(n, "JSON has no such number", "write "+yamldoc.Quote(n.Text))
			return nil
		}
		if digits := strings.TrimPrefix(n.Text, "+"); math.Abs(value) >= 1<<53 && json.Valid([]byte(digits)) {
			return json.Number(digits) // A float64 would change a long id.
		}
		return value
	}
	d.lint(n, s)
	text, _, _ := d.expand(n, s)
	return text
}
