package expression

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/vm/runtime"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// These name expr's builtins by what they take and give.
var (
	takesList = strings.Fields(`all none any one filter map find findIndex findLast findLastIndex count sum groupBy sortBy reduce
		first last take reverse uniq flatten sort join fromPairs concat`)
	takesNumbers   = strings.Fields("max min mean median")
	takesNull      = strings.Fields("type toJSON get reduce")
	takesNeedle    = strings.Fields("hasPrefix hasSuffix indexOf lastIndexOf")
	mayFindNothing = strings.Fields("get first last find findIndex findLast findLastIndex max min")
)

// argument refuses what a builtin would quietly make something of.
func (e *evaluation) argument(args []any) (any, error) {
	value, name, source, first := args[0], args[1].(string), args[2].(string), args[3].(bool)
	kind := KindOf(value)
	empty := kind == "a list" && reflect.ValueOf(value).Len() == 0
	switch {
	case first && slices.Contains(takesList, name) && kind != "a list":
		return nil, errorf("", "%s needs a list, but %s is %s", name, source, kind)
	case slices.Contains(takesNumbers, name) && kind != "a list" && kind != "a number":
		return nil, errorf("", "%s needs numbers, but %s is %s", name, source, kind)
	case first && name == "get" && kind == "a string":
		return nil, errorf("", "get needs a map or a list, but %s is a string", source)
	case value == nil && !slices.Contains(takesNull, name):
		return nil, errorf("give it a default with ??", "%s needs a value, but %s is null", name, source)
	case !first && value == "" && slices.Contains(takesNeedle, name):
		return nil, emptyNeedle(name)
	case empty && (name == "mean" || name == "median"):
		return nil, errorf("", "%s is empty, so it has no %s", source, name)
	case empty && name == "all":
		e.doubt = source + " is empty, and all is true of an empty list; check its len too, or if it may be empty write none"
	case empty && name == "sum":
		e.doubt = source + " is empty, so its sum is 0; if that is meant, compare its len with 0"
	case name == "sum":
		return value, summable(value)
	case name == "int":
		return value, exact(value)
	}
	return value, nil
}

func emptyNeedle(operation any) error {
	return errorf("check that it has a value first", "%s looks for the empty string, which every text has", operation)
}

// summable refuses a list whose sum may wrap around.
func summable(list any) error {
	var size float64
	for _, item := range reflect.ValueOf(list).Seq2() {
		if number := item.Interface(); isPlainNumber(number) {
			size += math.Abs(runtime.ToFloat64(number))
		}
	}
	if size >= 1<<62 {
		return tooLong()
	}
	return nil
}

// result checks what a builtin gave.
func (e *evaluation) result(args []any) (any, error) {
	value, name, source, optional := args[0], args[1].(string), args[2].(string), args[3].(bool)
	if value == nil && !optional && slices.Contains(mayFindNothing, name) {
		return nil, errorf("if that may happen, compare it with nil or give it a default with ??", "%s gives no value", source)
	} else if err := exact(value); err != nil {
		return nil, err
	}
	return e.bounded(args)
}

// parse is fromJSON without the rounding of long integers.
func (*evaluation) parse(args []any) (any, error) {
	texts, err := stringsOf("fromJSON", args)
	if err != nil {
		return nil, err
	}
	var value any
	if jsonvalue.Unmarshal([]byte(texts[0]), &value) != nil {
		return nil, &Error{Message: "fromJSON is given " + jsonvalue.Literal(texts[0]) + ", which is not JSON", QuotesValues: true}
	}
	return fromJSON(value), nil
}
