package expression

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm/runtime"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/interpolate"
)

const (
	maxPasses = 1_000_000
	maxTime   = 10 * time.Second

	convertFix = "vars from YAML, and text from a page, are strings: write int(...) or float(...) around the string"
)

func errorf(fix, format string, args ...any) error {
	return &Error{Message: fmt.Sprintf(format, args...), Fix: fix}
}

// functions returns the operations that rewriter calls, and the functions that users do.
func functions() []expr.Option {
	options := []expr.Option{expr.Function("capture", capture, new(func(string, string) string)), expr.Function("totp", oneTimeCode, new(func(string) string))}
	for name, operation := range map[string]func(*evaluation, []any) (any, error){
		"given": (*evaluation).name, "member": (*evaluation).member, "operand": (*evaluation).operand, "compare": (*evaluation).compare,
		"text": (*evaluation).text, "pass": (*evaluation).pass, "bounded": (*evaluation).bounded, "present": (*evaluation).present,
		"term": (*evaluation).term, "calculated": (*evaluation).calculated, "order": (*evaluation).order,
		"argument": (*evaluation).argument, "result": (*evaluation).result, "parse": (*evaluation).parse,
	} {
		options = append(options, expr.Function(" "+name, func(args ...any) (any, error) {
			return operation(args[len(args)-1].(*evaluation), args[:len(args)-1])
		}))
	}
	return options
}

func (e *evaluation) name(args []any) (any, error) {
	name := args[0].(string)
	if _, known := e.names[name]; !known {
		value, err := e.given(name)
		if err != nil {
			return nil, err
		}
		e.names[name] = fromJSON(value)
	}
	return e.names[name], nil
}

func (*evaluation) member(args []any) (any, error) {
	from, key, source, optional := args[0], args[1], args[2].(string), args[3].(bool)
	// A key that is not written out may come from a secret.
	computed := args[4].(bool)
	var lack, fix string
	switch v := reflect.ValueOf(from); v.Kind() {
	case reflect.Invalid:
		lack = "is null"
	case reflect.Map:
		if has, err := hasKey(from, key); err != nil {
			return nil, err
		} else if has {
			break
		}
		lack, fix = fmt.Sprintf("has no key %q", fmt.Sprint(key)), "if it may be missing, reach it with ?. or give it a default with ??"
		if fields, ok := from.(map[string]any); ok && !computed {
			fix = diag.Suggest(fmt.Sprint(key), slices.Collect(maps.Keys(fields)), fix)
		}
	case reflect.Slice:
		if !isPlainNumber(key) || runtime.ToFloat64(key) != math.Trunc(runtime.ToFloat64(key)) {
			return nil, &Error{
				Message: fmt.Sprintf("%s is a list, and has no key %q", source, fmt.Sprint(key)),
				Fix:     "take an item with [0], or count them with len(...)", QuotesValues: computed,
			}
		}
		if i := runtime.ToInt(key); i >= v.Len() || i < -v.Len() {
			lack = fmt.Sprintf("is a list of %d, counted from 0", v.Len())
		}
	default:
		return nil, errorf("for JSON in a string, write fromJSON(...); for its length, len(...)", "%s is %s, not a map or a list", source, KindOf(from))
	}
	switch {
	case lack == "":
		return runtime.Fetch(from, key), nil
	case optional:
		return nil, nil
	}
	return nil, &Error{Message: source + " " + lack, Fix: fix, QuotesValues: computed}
}

// hasKey refuses a key of another type than the map's.
func hasKey(fields, key any) (bool, error) {
	if _, byText := fields.(map[string]any); byText && KindOf(key) != "a string" {
		return false, errorf("write string(...) around it", "the keys of this map are strings, not %s", KindOf(key))
	}
	return runtime.In(key, fields), nil
}

func (e *evaluation) operand(args []any) (any, error) {
	if source := args[1].(string); source != "" {
		if _, seen := e.operands[source]; !seen {
			e.sources = append(e.sources, source)
		}
		e.operands[source] = args[0]
	}
	return args[0], finite(args[0])
}

// present doubts a null that is compared with something else than nil, since it differs from anything.
func (e *evaluation) present(args []any) (any, error) {
	if args[0] == nil {
		e.doubt = fmt.Sprintf("%s is null; if that is meant, compare it with nil or give it a default with ??", args[1])
	}
	return args[0], nil
}

// KindOf names the type of a value, such as "a string".
func KindOf(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case string:
		return "a string"
	case json.Number, long:
		return "a number"
	case bool:
		return "a boolean"
	case time.Time:
		return "a date"
	case time.Duration:
		return "a duration"
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt() || v.CanUint() || v.CanFloat():
		return "a number"
	case v.Kind() == reflect.Slice:
		return "a list"
	case v.Kind() == reflect.Map:
		return "a map"
	}
	return fmt.Sprintf("a %T", value)
}

func (e *evaluation) compare(args []any) (any, error) {
	a, b, operator := args[0], args[1], args[2].(string)
	if operator != "in" {
		same, err := equal(a, b)
		if both := args[3].(string); same && both != "" && KindOf(a) == "a list" && reflect.ValueOf(a).Len() == 0 {
			e.doubt = both + " are both empty; if that is meant, compare them with []"
		}
		return same == (operator == "=="), err
	}
	switch list := reflect.ValueOf(b); list.Kind() {
	case reflect.Map:
		return hasKey(b, a)
	case reflect.Slice:
		// A list of several types is fine as long as the value could be in it.
		var mismatch error
		alike := false
		for _, item := range list.Seq2() {
			same, err := equal(a, item.Interface())
			if same {
				return true, nil
			} else if err != nil {
				mismatch = err
			} else if item.Interface() != nil {
				alike = true
			}
		}
		if alike {
			return false, nil
		}
		return false, mismatch
	default:
		return nil, errorf("for text within text, write contains", "in needs a list or a map, not %s", KindOf(b))
	}
}

// equal refuses values that differ in type, at any depth, since != would hold for them whatever they are.
func equal(a, b any) (bool, error) {
	kind, other := KindOf(a), KindOf(b)
	switch x, y := reflect.ValueOf(a), reflect.ValueOf(b); {
	case a == nil || b == nil:
		return kind == other, nil
	case kind != other:
		var fix string
		if kind+other == "a stringa number" || other+kind == "a stringa number" {
			fix = convertFix
		}
		return false, errorf(fix, "%s is compared with %s", kind, other)
	case kind == "a list" || kind == "a map":
		same := x.Len() == y.Len()
		for key, item := range x.Seq2() {
			if kind == "a list" && int(key.Int()) >= y.Len() || kind == "a map" && !runtime.In(key.Interface(), b) {
				same = false
			} else if alike, err := equal(item.Interface(), runtime.Fetch(b, key.Interface())); err != nil {
				return false, err
			} else if !alike {
				same = false
			}
		}
		return same, nil
	}
	return runtime.Equal(a, b), exact(a, b)
}

// text refuses null, of which every text operator is false, so that its negation holds.
func (*evaluation) text(args []any) (any, error) {
	if _, isText := args[0].(string); !isText {
		return nil, errorf("for an item of a list, write in", "%s needs strings, not %s", args[1], KindOf(args[0]))
	} else if isNeedle := args[2].(bool); isNeedle && args[0] == "" {
		return nil, emptyNeedle(args[1])
	}
	return args[0], nil
}

func (e *evaluation) pass(args []any) (any, error) {
	if e.passes++; e.passes > maxPasses {
		return nil, errorf("", "the expression's loops run past the limit of 1,000,000 passes")
	}
	return args[0], e.overtime()
}

func (e *evaluation) overtime() error {
	if time.Now().After(e.deadline) {
		return errorf("", "the expression runs past the limit of %v", maxTime)
	}
	return nil
}

// bounded counts what expr does not: a list that holds one large value many times.
func (e *evaluation) bounded(args []any) (any, error) {
	if !new(interpolate.Budget).Spend(args[0]) {
		return nil, errorf("", "a value in the expression grows past the limit of 64 MiB")
	}
	return args[0], e.overtime()
}
