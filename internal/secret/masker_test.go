package secret

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"gopkg.in/yaml.v3"
)

func maskerOf(values ...string) *Masker {
	var m Masker
	for _, value := range values {
		m.Add(value)
	}
	return &m
}

func jsonEscape(s string) string {
	data, _ := json.Marshal(s)
	return string(data[1 : len(data)-1])
}

func yamlEscape(s string) string {
	data, _ := yaml.Marshal(&yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: s})
	return string(data[1 : len(data)-2])
}

var percentEscape = regexp.MustCompile(`%[0-9A-F]{2}`)

var encoders = map[string]func(string) string{
	"plain":       func(s string) string { return s },
	"query":       url.QueryEscape,
	"path":        url.PathEscape,
	"query twice": func(s string) string { return url.PathEscape(url.QueryEscape(s)) },
	"lower hex":   func(s string) string { return percentEscape.ReplaceAllStringFunc(url.QueryEscape(s), strings.ToLower) },
	"browser":     strings.NewReplacer(" ", "%20", `"`, "%22", "<", "%3C", "é", "%C3%A9").Replace,
	"Go JSON":     jsonEscape,
	"JS JSON":     strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace,
	"JSON twice":  func(s string) string { return jsonEscape(jsonEscape(s)) },
	"JSON in URL": func(s string) string { return url.PathEscape(jsonEscape(s)) },
	"URL in JSON": func(s string) string { return jsonEscape(url.PathEscape(s)) },
	"Go ASCII":    func(s string) string { q := strconv.QuoteToASCII(s); return q[1 : len(q)-1] },
	"YAML double": yamlEscape,
	"YAML single": strings.NewReplacer("'", "''").Replace,
	"HTML":        html.EscapeString,
	"base64":      func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) },
	"base64 URL":  func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) },
	"base64 in a query": func(s string) string {
		return url.QueryEscape(base64.StdEncoding.EncodeToString([]byte(s)))
	},
}

func TestMaskHidesEveryEncoding(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune(`ab41n +%&;"'\/<>?~é密🔑`)
	for range 300 {
		value := "S"
		for range 4 + random.IntN(12) {
			value += string(alphabet[random.IntN(len(alphabet))])
		}
		value += "Z"
		m := maskerOf(value)
		for name, encode := range encoders {
			if got := m.Mask("[" + encode(value) + "]"); got != "[***]" {
				t.Fatalf("%s of %q: %q became %q", name, value, encode(value), got)
			}
		}
	}
}

func TestMask(t *testing.T) {
	tests := []struct {
		name       string
		secrets    []string
		text, want string
	}{
		{"other text stays", []string{"hunter2"}, `a%20b \n &amp;  hunter`, `a%20b \n &amp;  hunter`},
		{"repeated", []string{"hunter2"}, "hunter2, hunter2", "***, ***"},
		{"overlapping", []string{"abcdef", "defghi"}, "<abcdefghi>", "<***>"},
		{"one inside another", []string{"pass", "my password"}, "<my password>", "<***>"},
		{"overlapping itself", []string{"abab"}, "ababab", "***"},
		{"short", []string{"abc", "密码好", "     "}, "abc 密码好      .", "abc 密码好      ."},
		{"spaces collapsed", []string{" open \u00a0 sesame\n"}, "<open sesame>", "<***>"},
		{"wrapped", []string{"open sesame"}, "<open\n    sesame>", "<***>"},
		{"composed", []string{"cafe\u0301s"}, "<caf\u00e9s>", "<***>"},
		{"surrogates", []string{"key🔑"}, `"key\ud83d\udd11"`, `"***"`},
		{"named entities", []string{`a"b'c`}, "<a&quot;b&#x27;c>", "<***>"},
		{"one line of a key", []string{"BEGIN\nMIIEvQIBADANBgkq\nEND"}, "3 | MIIEvQIBADANBgkq", "3 | ***"},
		{"cut", []string{"correct-horse-battery"}, `saw "correct-hor…" and "correct..."`, `saw "***…" and "***..."`},
		{"cut inside an escape", []string{"correct/horse/battery"}, "?p=correct%2Fhorse%2…", "?p=***…"},
		{"cut after dots", []string{"secret...and-more"}, "secret...and…", "***…"},
		{"cut too early to tell", []string{"correct-horse"}, "corr… correctly…", "corr… correctly…"},
	}
	for _, test := range tests {
		if got := maskerOf(test.secrets...).Mask(test.text); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestMaskFindsBase64AtEveryAlignment(t *testing.T) {
	const password = "s3cr?t>>~pw"
	m := maskerOf(password)
	for _, user := range []string{"al:", "bob:", "carl:"} {
		for _, rest := range []string{"", "!", "!!!"} {
			for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
				text := encoding.EncodeToString([]byte(user + password + rest))
				before, after, found := strings.Cut(m.Mask(text), Placeholder)
				if !found || len(before) > (len(user)*8+5)/6 || len(after) > len(rest)*8/6+4 {
					t.Errorf("%q became %q", text, m.Mask(text))
				}
			}
		}
	}
}

func TestMaskWithHidesShortValuesOnce(t *testing.T) {
	m := maskerOf("hunter2")
	if got := m.MaskWith("a&b a%26b hunter2", "a&b", "", " "); got != "*** *** ***" {
		t.Errorf("got %q", got)
	}
	if got := m.Mask("a&b"); got != "a&b" {
		t.Errorf("the short value was kept: %q", got)
	}
	var none *Masker
	if got := none.MaskWith("pin 42", "42"); got != "pin ***" {
		t.Errorf("nil masker: got %q", got)
	}
}

func TestMaskerIsSafeForConcurrentUse(t *testing.T) {
	var m Masker
	var group sync.WaitGroup
	for worker := range 8 {
		group.Go(func() {
			for i := range 100 {
				value := fmt.Sprintf("pass-%d-%03d", worker, i)
				m.Add(value)
				if got := m.Mask(value + " " + value[:9] + "…"); got != "*** ***…" {
					t.Errorf("%q became %q", value, got)
				}
			}
		})
	}
	group.Wait()
}

func TestIsSecretName(t *testing.T) {
	for name, want := range map[string]bool{
		"APP_PASSWORD": true, "PWD": true, "api_key": true, "GH_TOKEN_2": true, "SECRET": true, "DB_PASS": true,
		"PGPASSWORD": true, "MYSQL_PASSWD": true, "clientSecret": true, "AUTHTOKEN2": true, "STRIPEAPIKEY": true,
		"MONKEY": false, "PASSPORT_NO": false, "KEYBOARD": false, "": false,
	} {
		if IsSecretName(name) != want {
			t.Errorf("IsSecretName(%q) = %v", name, !want)
		}
	}
}

func FuzzMask(f *testing.F) {
	f.Add("hunter2", `a%20\u00e9&amp; hunter…`)
	f.Fuzz(func(t *testing.T, value, text string) {
		got := maskerOf(value).Mask(text + value + text)
		if !tooShort(value) && !strings.Contains(value, "*") && strings.Contains(got, value) {
			t.Errorf("%q shows in %q", value, got)
		}
	})
}

func BenchmarkMaskWith10000Secrets(b *testing.B) {
	var m Masker
	for i := range 10_000 {
		m.Add(fmt.Sprintf("password-%05d", i))
	}
	text := strings.Repeat(`expected "password" in  /login?next=%2Fhome, saw "password-00042"… `, 16)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		m.Mask(text)
	}
}
