package expression

import (
	"math"

	"github.com/expr-lang/expr/vm/runtime"
)

// maxExact is the size from which a float no longer tells whole numbers apart.
const maxExact = 1 << 53

// long is a whole number beyond 64 bits. It can be passed on and tested for equality, but not calculated with.
type long struct{ digits string }

func (l long) String() string { return l.digits }

func (l long) MarshalJSON() ([]byte, error) { return []byte(l.digits), nil }

func tooLong() *Error {
	return &Error{Message: "a number is too large to keep all its digits here", Fix: "compare it as text, with string(...)"}
}

func finite(value any) error {
	if number, isFloat := value.(float64); isFloat && (math.IsNaN(number) || math.IsInf(number, 0)) {
		return errorf("a divisor may be 0, or a text may say NaN or Infinity", "a value is not a finite number")
	}
	return nil
}

// exact refuses a float that is not finite, or may have lost whole digits.
func exact(values ...any) error {
	for _, value := range values {
		if err := finite(value); err != nil {
			return err
		}
		// The least int is its own negation.
		if number, _ := value.(float64); math.Abs(number) >= maxExact || value == math.MinInt {
			return tooLong()
		}
	}
	return nil
}

func isPlainNumber(value any) bool {
	_, isLong := value.(long)
	return KindOf(value) == "a number" && !isLong
}

// term keeps a side of a calculation for calculated. expr does the work, since it counts the memory that + takes.
func (e *evaluation) term(args []any) (any, error) {
	e.terms = append(e.terms, args[0])
	return args[0], finite(args[0])
}

func (e *evaluation) calculated(args []any) (any, error) {
	result, rest := args[0], len(e.terms)-2
	a, b := e.terms[rest], e.terms[rest+1]
	if e.terms = e.terms[:rest]; !isPlainNumber(a) || !isPlainNumber(b) {
		return result, nil
	}
	x, y := runtime.ToFloat64(a), runtime.ToFloat64(b)
	var rough float64
	switch args[1] {
	case "+":
		rough = x + y
	case "-":
		rough = x - y
	case "*":
		rough = x * y
	default:
		return result, exact(result)
	}
	// An int that has wrapped around is off by 2^64 or more.
	if whole, isInt := result.(int); isInt && math.Abs(rough-float64(whole)) > 1<<62 {
		return nil, tooLong()
	} else if !isInt && args[1] != "*" {
		return result, exact(result, x, y)
	}
	return result, exact(result)
}

var orders = map[string]func(a, b any) bool{"<": runtime.Less, "<=": runtime.LessOrEqual, ">": runtime.More, ">=": runtime.MoreOrEqual}

func (*evaluation) order(args []any) (any, error) {
	a, b := args[0], args[1]
	holds := orders[args[2].(string)](a, b)
	if runtime.Equal(a, b) {
		return holds, exact(a, b) // The tie may come from rounding.
	}
	return holds, nil
}
