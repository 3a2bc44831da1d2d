package expression

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/expr-lang/expr"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// Given returns the value of a Read's Name, in JSON's types. Its error ends the evaluation.
type Given func(name string) (any, *Error)

// Outcome is what an evaluation came to.
type Outcome struct {
	// Value is in JSON's types.
	Value any
	// Operands holds the latest value of each side of a comparison, in the order of evaluation.
	Operands []Operand
	// Doubt tells of an empty or null value that may have decided the outcome. It quotes only the source.
	Doubt string
}

// Operand is a part of an expression, with its value as JSON.
type Operand struct{ Source, Value string }

// evaluation is the state of one run of a program.
type evaluation struct {
	given    Given
	names    map[string]any
	sources  []string
	operands map[string]any
	terms    []any
	doubt    string
	passes   int
	deadline time.Time
}

// Evaluate returns the operands so far also with an error.
func (e *Expression) Evaluate(given Given) (Outcome, *Error) {
	state := &evaluation{given: given, names: map[string]any{}, operands: map[string]any{}, deadline: time.Now().Add(maxTime)}
	value, err := expr.Run(e.program, map[string]any{stateName: state})
	outcome := Outcome{Doubt: state.doubt}
	for _, source := range state.sources {
		plain, _ := toJSON(state.operands[source])
		outcome.Operands = append(outcome.Operands, Operand{source, jsonvalue.Literal(plain)})
	}
	if err == nil {
		outcome.Value, err = toJSON(value)
	}
	if err != nil {
		return outcome, errorOf(err)
	}
	return outcome, nil
}

// fromJSON gives whole numbers the type that indexes and % take.
func fromJSON(value any) any {
	switch v := jsonvalue.Plain(value).(type) {
	case json.Number:
		if whole, err := v.Int64(); err == nil && whole != math.MinInt64 {
			return int(whole)
		} else if !strings.ContainsAny(v.String(), ".eE") {
			return long{v.String()}
		}
		number, _ := v.Float64()
		return fromJSON(number)
	case float64:
		if v == math.Trunc(v) && math.Abs(v) < maxExact {
			return int(v)
		}
		return v
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = fromJSON(item)
		}
		return list
	case map[string]any:
		fields := make(map[string]any, len(v))
		for key, item := range v {
			fields[key] = fromJSON(item)
		}
		return fields
	default:
		return v
	}
}

func toJSON(value any) (any, error) {
	switch v := value.(type) {
	case time.Duration:
		return v.String(), nil
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return fmt.Sprint(v), errors.New("the result is not a finite number; a divisor may be 0")
		}
	}
	var err, inner error
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			if list[i], inner = toJSON(v.Index(i).Interface()); inner != nil {
				err = inner
			}
		}
		return list, err
	case reflect.Map:
		fields := make(map[string]any, v.Len())
		for key, item := range v.Seq2() {
			if fields[fmt.Sprint(key.Interface())], inner = toJSON(item.Interface()); inner != nil {
				err = inner
			}
		}
		return fields, err
	default:
		return jsonvalue.Plain(value), nil
	}
}
