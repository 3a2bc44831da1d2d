package flowtext

import (
	"reflect"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// A value ready for layout is a text, a bare, a list or a mapping.
type (
	// text is a string with its references and escapes in place.
	text string
	// bare is a number, a boolean or null.
	bare    string
	list    []any
	mapping []entry
	entry   struct {
		key   string
		value any
	}
)

// dollarVar holds "$" for a text that has one just before a reference, where it would be an escape.
const dollarVar = "dollar_sign"

type converter struct{ needsDollar bool }

func (c *converter) mapping(keys Map, order, static []string) mapping {
	result := make(mapping, 0, len(keys))
	for _, key := range jsonvalue.SortedKeys(keys, order) {
		result = append(result, entry{key, c.value(keys[key], slices.Contains(static, key))})
	}
	return result
}

func (c *converter) value(value any, static bool) any {
	switch v := plain(value).(type) {
	case string:
		if static {
			return text(v)
		}
		return c.text(Text{v})
	case Ref:
		return c.text(Text{v})
	case Text:
		return c.text(v)
	case Map:
		return c.mapping(v, nestedOrder, nil)
	case []any:
		items := make(list, len(v))
		for i, item := range v {
			items[i] = c.value(item, static)
		}
		return items
	default:
		return bare(jsonvalue.Text(v))
	}
}

func (c *converter) text(parts Text) text {
	var result strings.Builder
	literal := ""
	escaped := func(s string) string { return strings.ReplaceAll(s, "${", "$${") }
	for _, part := range parts {
		ref, isRef := part.(Ref)
		if !isRef {
			literal += jsonvalue.Text(part)
			continue
		}
		before := strings.TrimRight(literal, "$")
		dollars := len(literal) - len(before)
		c.needsDollar = c.needsDollar || dollars > 0
		result.WriteString(escaped(before) + strings.Repeat("${vars."+dollarVar+"}", dollars) + "${" + string(ref) + "}")
		literal = ""
	}
	return text(result.String() + escaped(literal))
}

// plain is interpolate.Plain, but keeps the references inside typed lists and maps.
func plain(value any) any {
	switch value.(type) {
	case Ref, Text, Map, []any:
		return value
	}
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = v.Index(i).Interface()
		}
		return items
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		keys := Map{}
		for key, item := range v.Seq2() {
			keys[key.String()] = item.Interface()
		}
		return keys
	}
	return jsonvalue.Plain(value)
}
