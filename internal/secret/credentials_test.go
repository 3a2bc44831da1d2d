package secret

import (
	"slices"
	"strings"
	"testing"
)

func TestInHeader(t *testing.T) {
	for header, want := range map[string][]string{
		"Authorization: Bearer abc123":            {"Bearer abc123", "abc123"},
		"authorization: abc123":                   {"abc123"},
		"Proxy-Authorization: Basic YW5uOnNlc2Ft": {"Basic YW5uOnNlc2Ft", "YW5uOnNlc2Ft", "sesam"},
		`Cookie: theme=dark; sid="12345678"`:      {`theme=dark; sid="12345678"`, "12345678"},
		"Accept: application/json":                nil,
	} {
		name, value, _ := strings.Cut(header, ":")
		if got := InHeader(name, value); !slices.Equal(got, want) {
			t.Errorf("%s holds %q, want %q", header, got, want)
		}
	}
}

func TestMaskURLs(t *testing.T) {
	for text, want := range map[string]string{
		"GET http://ann:pw@a.test/x@y failed":    "GET http://ann:***@a.test/x@y failed",
		"redis://:p@ss:1@a.test or '//b:1234@c'": "redis://:***@a.test or '//b:***@c'",
		"http://ann:two words@a.test":            "http://ann:***@a.test",
		"http://a.test:80 as ann@a.test":         "",
		"f() //note:ask @ann":                    "",
		`"http://ann:p#s/s@a.test" is not a URL`: `"http://ann:***@a.test" is not a URL`,
		"http://ann:${env.PASS}@a.test":          "",
		"http://ann@a.test:80/":                  "",
		"http://a.test:3000/@ann?to=b@c.test":    "",
		"http://[::1]:3000/@ann":                 "",
		"http://a.test:*/@vite/client":           "",
		`["http://a.test:80","ann@a.test"]`:      "",
	} {
		if want == "" {
			want = text
		}
		if got := MaskURLs(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestConcealLineKeepsColumns(t *testing.T) {
	for line, want := range map[string]string{
		`headers: { Authorization: Bearer abcd, A: b }`: `headers: { Authorization: ***        , A: b }`,
		`  "cookie": 'sid=abcd`:                         `  "cookie": '***     `,
		`  Cookie: "sid=12345678; n=${vars.n}"`:         `  Cookie: "sid=***     ; n=${vars.n}"`,
		`  - Authorization: abcd`:                       `  - Authorization: *** `,
		`http_auth: { user: ann, password: sesam }`:     `http_auth: { user: ann, password: ***   }`,
		`proxy: ann:sesam@a.test:3128`:                  `proxy: ann:***  @a.test:3128`,
		`{ Authorization: "Bearer ${vars.token}" }`:     "",
		`{ text: "Authorization: needed" }`:             "",
		`expect: { cookie: session }`:                   "",
	} {
		if want == "" {
			want = line
		}
		if got := ConcealLine(line); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestHideUserInfo(t *testing.T) {
	for text, want := range map[string]string{
		"http://ada:p@ss@proxy:8080/x": "http://***@proxy:8080/x",
		"ada:pw@proxy:8080":            "***@proxy:8080",
		"http://host:80/@ada":          "http://host:80/@ada",
		"mail=ada@example.com":         "mail=ada@example.com",
	} {
		if got := HideUserInfo(text); got != want {
			t.Errorf("%s gave %s", text, got)
		}
	}
}
