package datafile

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/flowctl/flowctl/internal/diag"
)

func read(t *testing.T, name, content string, names ...string) ([]map[string]any, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path, names...)
}

func expectRows(t *testing.T, name, content, want string, names ...string) {
	t.Helper()
	rows, err := read(t, name, content, names...)
	if got, _ := json.Marshal(rows); err != nil || string(got) != want {
		t.Errorf("%s %q:\n got %s, %v\nwant %s", name, content, got, err, want)
	}
}

func inUTF16(text string, order unicode.Endianness, bom unicode.BOMPolicy) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
	return encoded
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const plain = "code,item\n007,Crème\n1e3,Salt\n"
	const want = `[{"code":"007","item":"Crème"},{"code":"1e3","item":"Salt"}]`
	with := func(from, to string) string { return strings.ReplaceAll(plain, from, to) }
	for _, content := range []string{
		plain, "\ufeff" + plain, plain + "\x1a", strings.TrimSpace(plain),
		with("\n", "\r\n"), with("\n", "\r"), with("\n", "\r\r\n"), with("è", "\xe8"),
		inUTF16(plain, unicode.LittleEndian, unicode.UseBOM), inUTF16(plain, unicode.BigEndian, unicode.UseBOM),
		inUTF16(plain, unicode.LittleEndian, unicode.IgnoreBOM), inUTF16(plain, unicode.BigEndian, unicode.IgnoreBOM),
		with(",", ";"), with(",", "\t"), with(",", "|"), with(",", " , "), "sep=^\r\n" + with(",", "^"),
		with("\n", ",,\n"), with("\n", "\n\n,\n \n"), ",code,item\n,007,Crème\n,1e3,Salt",
		`"code", "item"` + "\n" + `"007", "Crème"` + "\n" + `"1e3", "Salt"`,
		with("code,item", "code ,\u200bitem\u00a0"),
		"Articles,\n" + plain, "Articles\n\n" + plain, "# export\n" + plain, "All of our articles\n" + with(",", ";"),
	} {
		expectRows(t, "rows.csv", content, want)
		expectRows(t, "rows.CSV", content, want, "code", "item")
	}
	for _, content := range []string{
		with("code,item", "CODE,Item"), "Articles\n" + plain, "Articles\n" + with(",", ";"), "Item\n" + with(",", ";"),
		"Articles, 2024\n" + plain, "Articles, 2024\n" + with(",", ";"), "Report\nExported,2024-01-02\n\n" + plain,
	} {
		expectRows(t, "rows.csv", content, want, "code", "item")
	}
}

func TestValuesKeepTheirSpelling(t *testing.T) {
	expectRows(t, "tagged.yaml", "- !x code: tea\n", `[{"code":"tea"}]`)
	tests := []struct{ file, content, names, want string }{
		{"a.csv", "a;b\n4,50;\"x;\"\"y\"\"\r\nz\"\n", "", `[{"a":"4,50","b":"x;\"y\"\nz"}]`},
		{"a.csv", "a,b\n x ,5\" nail\n", "", `[{"a":" x ","b":"5\" nail"}]`},
		{"a.csv", "a,b\n\"\",\"\"\ntrue,null\n", "", `[{"a":"","b":""},{"a":"true","b":"null"}]`},
		{"a.csv", "q\nx;y\nz;w\n", "q", `[{"q":"x;y"},{"q":"z;w"}]`},
		{"a.csv", "field,value\nemail,x\n", "email", `[{"field":"email","value":"x"}]`},
		{"a.csv", "First Name,ID,id\nAnn,1,2\n", "first_name id ID", `[{"ID":"1","first_name":"Ann","id":"2"}]`},
		{"a.csv", "name;price, net\nx;4,50\n", "name", `[{"name":"x","price, net":"4,50"}]`},
		{"a.csv", "a\n\x84Gru\xdf\x93 \x80\n", "", `[{"a":"„Gruß“ €"}]`},
		{"a.tsv", "a\nx, y\n", "", `[{"a":"x, y"}]`},
		{"a.tsv", "a,b\tc\n1,2\t3\n", "", `[{"a,b":"1,2","c":"3"}]`},
		{"a.json", `[{"A":1.10,"b":12345678901234567890,"c":[true,null,{"d":1e3}]}]`, "a",
			`[{"a":"1.10","b":"12345678901234567890","c":[true,null,{"d":"1e3"}]}]`},
		{"a.json", `[{"ID":1,"id":2}]`, "id", `[{"ID":"1","id":"2"}]`},
		{"a.jsonl", "{\"a\":1}\n\n{\"a\":2}\n", "", `[{"a":"1"},{"a":"2"}]`},
		{"a.yaml", "- {a: 007, b: no, c: +1555, d: 2024-01-02, e: 'true', f: true, g: null, h: Null, 1: [1.10]}", "",
			`[{"1":["1.10"],"a":"007","b":"no","c":"+1555","d":"2024-01-02","e":"true","f":true,"g":null,"h":"Null"}]`},
		{"a.yaml", "- a: |\n    x", "", `[{"a":"x"}]`},
		{"a.csv", inUTF16("销售\n1234\n", unicode.LittleEndian, unicode.IgnoreBOM), "", `[{"销售":"1234"}]`},
		{"a.yml", "- &base {a: 1, b: 2}\n- b: 3 # note\n  <<: *base\n---\n- a:\n", "", `[{"a":"1","b":"2"},{"a":"1","b":"3"},{"a":null}]`},
	}
	for _, test := range tests {
		expectRows(t, test.file, test.content, test.want, strings.Fields(test.names)...)
	}
}

func aliasBomb() string {
	text := "- k0: &k0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 10; i++ {
		text += fmt.Sprintf("  k%d: &k%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*k%d, ", i-1), 10))
	}
	return text
}

func TestRefusals(t *testing.T) {
	tests := []struct{ file, content, names, place, cause string }{
		{"a.csv", "", "", "1:1", "no rows"},
		{"a.csv", "a,b\n\n", "", "1:1", "header but no rows"},
		{"a.csv", "a,b\n1,2\né\n", "", "3:2", "has 1 value, but the header on line 1 has 2 columns"},
		{"a.csv", "a,b\n\"1\n\",2,3\n", "", "3:5", "has 3 values"},
		{"a.csv", "name\nSmith,John\nDoe,Jane\n", "", "2:7", "has 2 values"},
		{"a.csv", "a,,c\n1,2,3\n", "", "2:3", "column 2 has a value but no header"},
		{"a.csv", "a,b, a\n1,2,3\n", "", "1:5", `columns 1 and 3 are both named "a"`},
		{"a.csv", "Mail,MAIL\n1,2\n", "mail", "1:6", `both named "mail"`},
		{"a.csv", "a,b\n1,\"2\n3,4\n", "", "2:3", "never closed"},
		{"a.csv", "a,b\n\"1\" x,2\n", "", "2:1", "after its closing quote"},
		{"a.csv", "a,b\n1,2\na,b\n3,4\n", "", "3:1", "repeats the header"},
		{"a.csv", "a,b;c\n1,2;3\n", "", "1:1", "could separate the columns"},
		{"a.csv", "Users\na;b\n1;2\n", "", "1:1", "or a title"},
		{"a.csv", "field\nemail\nphone\n", "email", "2:1", "this line or the first one"},
		{"a.csv", "ann,ann@example.com\nbob,bob@example.com\n", "user", "1:5", "header is missing"},
		{"a.csv", "a\nCrème\nCr\xe8me\n", "", "2:3", "mixes UTF-8"},
		{"a.csv", "a\n\xcf\xf0\xe8\xe2\xe5\xf2\n", "", "2:1", "neither UTF-8"},
		{"a.csv", "a\ncaf\x8e\n", "", "2:4", "neither UTF-8"},
		{"a.csv", "\xff\xfea\x00\n\x00b", "", "2:1", "cut off"},
		{"a.csv", "\xff\xfea\x00\n\x00\x00\xd8b\x00", "", "2:1", "damaged"},
		{"a.csv", "a\nx\x00y\n", "", "2:2", "NUL"},
		{"a.csv", "a\n" + strings.Repeat("1\n", MaxRows+1), "", "100002:1", "100,000"},
		{"a.csv", strings.Repeat(",", maxColumns+1), "", "1:16385", "16,384"},
		{"a.csv", "PK\x03\x04", "", "0:0", ".xlsx"},
		{"a.xlsx", "PK\x03\x04", "", "0:0", ".xlsx"},
		{"a.doc", "a\n1\n", "", "0:0", "extension"},
		{"a.json", "[]", "", "1:1", "no rows"},
		{"a.json", `{"a":1}`, "", "1:1", "not a list"},
		{"a.json", "[{},\n 1]", "", "2:2", "row 2 is not an object"},
		{"a.json", `[{"a":1, "a":2}]`, "", "1:10", "appears twice"},
		{"a.json", "[{\"a\":1},\n]", "", "2:1", "invalid JSON"},
		{"a.json", `[{"a":1}`, "", "1:9", "ends too early"},
		{"a.json", `[{}] [{}]`, "", "1:6", "more after"},
		{"a.json", `[{"a":` + strings.Repeat("[", 99) + strings.Repeat("]", 99) + "}]", "", "1:70", "limit of 64"},
		{"a.yaml", "# nothing\n", "", "1:1", "no rows"},
		{"a.yaml", "a: 1\n", "", "1:1", "not a list"},
		{"a.yaml", "- a: 1\n- x\n", "", "2:3", "row 2 is not a map"},
		{"a.yaml", "- a: 1\n  a: 2\n", "", "2:3", "appears twice"},
		{"a.yaml", "- a: 1\n\tb: 2\n", "", "2:1", "tab"},
		{"a.yaml", "- color: #fff\n  b: 1\n", "", "1:3", "makes it a comment"},
		{"a.yaml", "- a: Order #12\n", "", "1:6", "cuts the value short"},
		{"a.yaml", "- {t: Hello, world}\n", "", "1:14", "no value"},
		{"a.yaml", "- a: !pass1\n", "", "1:6", "tag"},
		{"a.yaml", "- a: &pass1\n", "", "1:6", "anchor"},
		{"a.yaml", "- a: &a 1\n- <<: [*a]\n", "", "2:7", "<< takes a map"},
		{"a.yaml", "- &r {a: *r}\n", "", "1:10", "inside its own anchor"},
		{"a.yaml", aliasBomb(), "", "6:", "1,000,000"},
		{"a.yaml", "- a: &a " + strings.Repeat("x", 1<<20) + "\n" + strings.Repeat("- a: *a\n", 65), "", "66:6", "limit of 64 MiB"},
	}
	for _, test := range tests {
		_, err := read(t, test.file, test.content, strings.Fields(test.names)...)
		e, ok := errors.AsType[*diag.Diagnostic](err)
		if !ok || !strings.HasPrefix(fmt.Sprintf("%d:%d", e.Line, e.Col), test.place) ||
			!strings.Contains(e.Message, test.cause) || e.Fix == "" || filepath.Base(e.File) != test.file {
			t.Errorf("%s %.60q: got %v, want %q at %s", test.file, test.content, err, test.cause, test.place)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	dir := t.TempDir()
	huge := filepath.Join(dir, "huge.csv")
	if err := errors.Join(os.WriteFile(huge, nil, 0o600), os.Truncate(huge, MaxBytes+1)); err != nil {
		t.Fatal(err)
	}
	for path, cause := range map[string]string{huge: "64 MiB", dir: "not a regular file", huge + "x": "does not exist"} {
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
}

func TestOnlyAliasedValuesCountTowardsTheNodeLimit(t *testing.T) {
	content := "- &r {a: 1, b: 1, c: 1, d: 1, e: 1}\n" + strings.Repeat("- <<: *r\n", MaxRows-1)
	if rows, err := read(t, "a.yaml", content); len(rows) != MaxRows {
		t.Errorf("got %d rows, %v", len(rows), err)
	}
}
