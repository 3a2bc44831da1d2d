package datafile

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestWrittenTablesReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	alphabet := []rune("xy1é ,;|\t\n\"#")
	for range 2000 {
		header := []string{"a", "b", "c"}[:2+random.IntN(2)]
		records := [][]string{header}
		var want []map[string]any
		for range 1 + random.IntN(4) {
			row, values := map[string]any{}, []string{}
			for _, name := range header {
				value := make([]rune, 1+random.IntN(5))
				for i := range value {
					value[i] = alphabet[random.IntN(len(alphabet))]
				}
				row[name], values = string(value), append(values, string(value))
			}
			records, want = append(records, values), append(want, row)
		}
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.Comma = rune(",;\t"[random.IntN(3)])
		if err := writer.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		for _, names := range [][]string{nil, header} {
			if got, err := parse([]byte(text.String()), ".csv", newVarNames(names)); !reflect.DeepEqual(got, want) {
				t.Fatalf("%q with vars %v: got %q, %v", text.String(), names, got, err)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"Title\n\nA;b\n1;\"2\"\"\"\n", "sep=|\na|b\n1|\xe9\n", "\xff\xfea\x00\n\x001\x00",
		`[{"a":[1,{"b":null}]}]`, "- &r {a: 1}\n- <<: *r\n  b: |\n    x\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, extension := range []string{".csv", ".tsv", ".json", ".jsonl", ".yaml"} {
			rows, refusal := parse(data, extension, newVarNames([]string{"a", "b"}))
			if refusal != nil {
				if refusal.Message == "" || refusal.Fix == "" {
					t.Errorf("%s: unexplained refusal %+v", extension, refusal)
				}
			} else if _, err := json.Marshal(rows); err != nil || len(rows) == 0 {
				t.Errorf("%s: %d rows, %v", extension, len(rows), err)
			}
		}
	})
}

func BenchmarkMaxRowsOfCSV(b *testing.B) {
	data := []byte("user,mail,note\n")
	for i := range MaxRows {
		data = fmt.Appendf(data, "user%d,user%d@example.com,\"a, b\"\n", i, i)
	}
	for b.Loop() {
		if _, err := parse(data, ".csv", nil); err != nil {
			b.Fatal(err)
		}
	}
}
