package expression

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

func evaluate(source string) (Outcome, *Error) {
	var vars any
	_ = jsonvalue.Unmarshal([]byte(`{"qty": "2", "n": 3, "id": 9007199254740993, "none": null, "long": 12345678901234567890, "next": 12345678901234567891, "empty": [],
		"reply": {"method": "GET", "items": [{"paid": true}, {"paid": false}]}, "first name": "Ada"}`), &vars)
	compiled, err := Compile(source)
	if err != nil {
		return Outcome{}, err
	}
	return compiled.Evaluate(func(name string) (any, *Error) {
		return map[string]any{"vars": vars, "count": 2.0, "texts": []any{"10", "9"}}[name], nil
	})
}

func TestValues(t *testing.T) {
	for source, want := range map[string]string{
		"int(vars.qty) + vars.n":                                      "5",
		"vars.id":                                                     "9007199254740993",
		"vars.n % 2 == 1 && vars.n / 2 == 1.5":                        "true",
		"{ a: [vars.n, vars.none] }":                                  `{"a":[3,null]}`,
		"vars['first name'] + '!'":                                    `"Ada!"`,
		"vars.reply.items[-1].paid":                                   "false",
		"count == 2 && count(vars.reply.items, .paid) == 1":           "true",
		"map(texts, int(#)) == [10, 9]":                               "true",
		"sort(texts) == split('10 9', ' ')":                           "true",
		"let text = 'a'; text + text":                                 `"aa"`,
		"vars.gone ?? 'default'":                                      `"default"`,
		"vars.gone.deeper[3] ?? vars.lost ?? 1":                       "1",
		"vars.empty[0] ?? 0":                                          "0",
		"vars.reply?.gone":                                            "null",
		"vars.gone?.a.b == nil":                                       "true",
		"[1, vars.gone?.a.b, 2]":                                      "[1,null,2]",
		"vars.none != 'a'":                                            "true",
		"'method' in vars.reply && 2 not in [1, 'a']":                 "true",
		"capture('/jars/41/', '/([0-9]+)')":                           `"41"`,
		"join(['a', replace('b', 'b', 'c')], '-')":                    `"a-c"`,
		"groupBy([1, 2, 3], # % 2)":                                   `{"0":[2],"1":[1,3]}`,
		"date('2030-01-31').Year()":                                   "2030",
		"(date('2030-01-31') + duration('24h')).Format('2006-01-02')": `"2030-02-01"`,
	} {
		if got, err := evaluate(source); err != nil || jsonvalue.Literal(got.Value) != want {
			t.Errorf("%s gave %s, %v; want %s", source, jsonvalue.Literal(got.Value), err, want)
		}
	}
}

func TestWhatWouldPassByMistakeIsAnError(t *testing.T) {
	for source, want := range map[string]string{
		"vars.reply.metod != 'POST'":            `11: vars.reply has no key "metod"; did you mean "method"?`,
		"vars.gone == nil":                      `vars has no key "gone"`,
		"vars.reply?.items[0].payd != true":     `has no key "payd"`,
		"none(vars.reply.items, .payd == true)": `has no key "payd"`,
		"vars.none.a != 1":                      "vars.none is null",
		"vars.empty[0] != 1":                    "is a list of 0",
		"vars.empty.length != 1":                "len(...)",
		"vars.qty[0] != 1":                      "is a string, not a map or a list",
		"vars.qty != 2":                         "a string is compared with a number; vars from YAML",
		"texts != [10, 9]":                      "a string is compared with a number",
		"{ a: vars.qty } != { a: 2 }":           "a string is compared with a number",
		"vars.qty not in [1, 2]":                "a string is compared with a number",
		"1 not in vars.none":                    "in needs a list or a map, not null",
		"vars.qty != true":                      "a string is compared with a boolean",
		"vars.empty != ''":                      "a list is compared with a string",
		"vars.qty > 1":                          "int(...)",
		"not (vars.none contains 'a')":          "contains needs strings, not null",
		"vars.none not matches 'a'":             "matches needs strings, not null",
		"0 / 0 != 1":                            "not a finite number",
		"1 / 0":                                 "not a finite number",
		"capture('abc', '([0-9])')":             `no match for ([0-9]) in "abc"`,
		"capture('abc', 'b')":                   "has no group",
		"capture(vars.n, '(.)')":                "takes strings, not a number",
		"totp('')":                              "not base32",
		"totp('1!')":                            "not base32",
		"qty == 2":                              "0: unknown name qty; write vars.qty",
		"vars.n == null":                        "10: unknown name null; write nil",
		"lenn(vars.empty)":                      `unknown function lenn; did you mean "len"?`,
		"$env.vars":                             "unknown name $env",
		"'${vars.qty}' != '2'":                  "1: ${...} does not expand in an expression; write vars.qty",
		"1 +":                                   "unexpected token EOF",
		"1 + 'a'":                               "2: invalid operation",
		"len(1..2000000)":                       "limit of 1,000,000",
		"let l = 1..1001; all(l, all(l, true))": "1,000,000 passes",
		"reduce(1..40, #acc + #acc, 'a')":       "limit of 1,000,000",
		"reduce(1..40, [#acc, #acc], 1)":        "64 MiB",
		"let a = repeat('a', 99999); replace(a, 'a', a)":    "limit of 1,000,000",
		"let a = repeat('a', 99999); join(split(a, ''), a)": "limit of 1,000,000",
	} {
		if got, err := evaluate(source); err == nil {
			t.Errorf("%s gave %v", source, got.Value)
		} else if said := fmt.Sprintf("%d: %s; %s", err.Offset, err.Message, err.Fix); !strings.Contains(said, want) {
			t.Errorf("%s gave %q, want %q", source, said, want)
		}
	}
}

func TestOperandsAndEmptyListsAreTold(t *testing.T) {
	got, _ := evaluate("all(vars.empty, .paid) && count == 2 && int(vars.qty) > vars.n")
	if want := "{false [{count 2} {int(vars.qty) 2} {vars.n 3}] vars.empty is empty"; !strings.HasPrefix(fmt.Sprint(got), want) {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestNumbersAreExactAndMissingValuesCanBeAllowedFor(t *testing.T) {
	for source, want := range map[string]string{
		"[vars.long, string(vars.next)]":            `[12345678901234567890,"12345678901234567891"]`,
		"vars.long == vars.next || vars.long == 1":  `false`,
		"fromJSON('[9007199254740993, 1.5]')":       `[9007199254740993,1.5]`,
		"vars.id + 2 * (1 - 2)":                     `9007199254740991`,
		"vars.id > vars.id - 1 && vars.n < 1e30":    `true`,
		"sum(vars.reply.items, .paid ? 2 : 1)":      `3`,
		"first(vars.empty) ?? max(vars.empty) ?? 1": `1`,
		"find([1], # == 9) == nil":                  `true`,
		"last(vars.empty)?.a":                       `null`,
		"get(vars.none, 'a') ?? toJSON(vars.none)":  `"null"`,
		"1 + (vars.gone?.a ?? 2)":                   `3`,
		"1 < count < sum([1], # + vars.n) < 5":      "true",
		"1 < vars.n < 4":                            `true`,
		"duration('1h') * 2 > duration('1h')":       `true`,
	} {
		if got, err := evaluate(source); err != nil || jsonvalue.Literal(got.Value) != want {
			t.Errorf("%s gave %s, %v; want %s", source, jsonvalue.Literal(got.Value), err, want)
		}
	}
}

func TestUnsoundNumbersAndMissingValuesAreErrors(t *testing.T) {
	for want, sources := range map[string][]string{
		"not a finite number": {"none(['NaN'], float(#) <= 0)", "float('Infinity') > 0", "1/0 > 5", "int(float('NaN'))", "fromJSON('[1e999]')[0] > 1"},
		"too large": {
			"vars.long + 1", "vars.long < vars.next", "float(vars.long)", "int(vars.long)", "float(vars.id)", "int(1e30)", "vars.id * vars.id", "9223372036854775807 + 2",
			"-9223372036854775807 - 9", "2 ** 64", "sum([9223372036854775807, 2])", "sum(1..2, 9223372036854775807)", "vars.id == 9007199254740992.0", "vars.id <= 9007199254740992.0",
		},
		"out of range":                 {"12345678901234567890 == 12345678901234567891"},
		"gives no value":               {"get(vars.reply, 'typo') != 1", "find([1], # == 9) != 3", "first([]) != 'x'", "max(vars.empty) == min(vars.empty)"},
		"has no mean":                  {"mean(vars.empty) < 5"},
		"needs a list":                 {"sort(vars.none) == []", "sort(vars.qty) == []", "sum(vars.qty) > 0", "all(vars.none, true)", "none(vars.qty, false)"},
		"needs numbers":                {"max(vars.qty) != ''"},
		"vars.none is null":            {"len(string(vars.none)) > 0", "int(vars.none)"},
		"the empty string":             {"vars.qty contains ''", "vars.qty startsWith ''", "vars.qty endsWith ''", "vars.qty matches ''", "hasPrefix(vars.qty, '')"},
		"are strings, not a number":    {"1 not in vars.reply", "vars.reply[1]"},
		"needs a boolean, not":         {"!vars.none", "vars.qty && true", "vars.n ? 1 : 2", "all([1], vars.qty)"},
		"needs a string, not a number": {"upper(vars.n)"},
	} {
		for _, source := range sources {
			if got, err := evaluate(source); err == nil || !strings.Contains(err.Message, want) {
				t.Errorf("%s gave %v, %v; want %q", source, got.Value, err, want)
			}
		}
	}
}

func TestEmptyAndNullOperandsAreDoubted(t *testing.T) {
	for source, want := range map[string]bool{
		"vars.empty == sort(vars.empty)": true, "vars.none != 'bad'": true, "!(vars.none == 'bad')": true, "vars.none not in ['bad']": true,
		"sum(vars.empty) < 5": true, "all([nil], # != 1)": true,
		"vars.empty == []": false, "vars.none == nil": false, "vars.none == 1 || vars.none == nil": false, "vars.none in [1, nil]": false,
		"(vars.none ?? '') != 'bad'": false, "any([{a: nil}, {a: 1}], .a == 1)": false,
	} {
		if got, err := evaluate(source); err != nil || got.Value != true || (got.Doubt != "") != want {
			t.Errorf("%s gave %v, %v", source, got, err)
		}
	}
}

func TestReadsNameWhatIsWrittenOut(t *testing.T) {
	compiled, _ := Compile("let k = 'a'; vars.a.b[0] + vars[k] + (vars.c.d ?? count) + run.id")
	if got, want := fmt.Sprint(compiled.Reads), "[{vars [a b 0] false 13} {vars [] false 27} {vars [c d] true 38} {count [] false 50} {run [id] false 59}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The secret, the time and the codes are from appendix B of RFC 6238.
func TestOneTimeCodes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Unix(1111111109, 0)))
		got, err := evaluate("[totp('gezd gnbv gy3t qojq gezd gnbv gy3t qojq'), totp('otpauth://totp/a?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&digits=8')]")
		if want := `["081804","07081804"]`; err != nil || jsonvalue.Literal(got.Value) != want {
			t.Errorf("got %v, %v; want %s", got.Value, err, want)
		}
	})
}

func FuzzEvaluate(f *testing.F) {
	for _, seed := range []string{"vars.reply?.items[0].paid ?? 1", "join(texts)", "replace(1)", "all()", "totp()", "let a = 1; a in 1..3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := evaluate(source); err != nil && err.Message == "" {
			t.Error("the error has no message")
		}
	})
}
