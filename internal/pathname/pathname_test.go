package pathname

import "testing"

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
