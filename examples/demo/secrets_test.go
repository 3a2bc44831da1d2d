package demo_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/reporters"
	"github.com/flowctl/flowctl/runner"
)

// blabbing repeats what it is given everywhere, at every distance from where a text may be cut.
const blabbing = `<title>Vault</title><label>Password <input type="password"></label><label>Token <input></label><button>Go</button><main></main>
<script>
document.querySelector("button").onclick = async () => {
  const main = document.querySelector("main");
  for (const { value } of document.querySelectorAll("input")) {
    document.title += " " + value;
    console.log(value, btoa(value), JSON.stringify({ value }));
    for (const pad of [0, 20, 30, 185, 280, 290, 985]) {
      const text = "x".repeat(pad) + " " + value + " and more";
      const link = Object.assign(document.createElement("a"), { href: "?" + encodeURIComponent(text), textContent: "Copy " + text, role: "alert" });
      main.append(link, Object.assign(document.createElement("button"), { disabled: true, textContent: "Use " + text }));
      console.error(text);
    }
    main.append(Object.assign(document.createElement("p"), { innerHTML: "<b></b><i></i>" }));
    [main.lastChild.firstChild.textContent, main.lastChild.lastChild.textContent] = [value.slice(0, 8), value.slice(8)];
    confirm(value);
    setTimeout(() => { throw new Error(value); });
    await fetch("/missing?" + new URLSearchParams({ value }), { method: "POST", body: value, headers: { Authorization: "Basic " + btoa("ada:" + value) } });
  }
  main.append("Done");
};
</script>`

const usesSecrets = `
stop_on_fail: false
auto_wait_ms: 0
max_wait_ms: 0
emulate: { headers: { X-Key: "${env.API_TOKEN}" } }
steps:
  - { do: nav, url: "/?token=${env.API_TOKEN}" }
  - { do: type, label: Password, text: "Vq7&Zk/Jw9 Xp4+Hb" }
  - { do: type, label: Token, text: "${env.API_TOKEN}" }
  - { do: log, text: "the token is ${env.API_TOKEN}" }
  - { do: click, text: Go, exact: true, max_wait_ms: 20000, expect: { text: Done } }
  - { do: click, role: button, name: Use }
  - { do: click, role: button, name: Use it and more }
  - { do: click, selector: "main > p + button" }
  - expect: { element: "main > p:last-of-type", text_is: other }
  - expect: { element: { label: Password }, value: other }
  - expect: { request: { url: /other } }
  - { do: http, url: "/missing?token=${env.API_TOKEN}", headers: { Authorization: "Bearer ${env.API_TOKEN}" } }
  - { do: screenshot, tag: "${env.API_TOKEN}" }
`

var pictureData = regexp.MustCompile(`(iVBORw0KGgo|/9j/|UklGR)[\w+/=]+`)

func TestNoReportHoldsASecret(t *testing.T) {
	const typed, token = "Vq7&Zk/Jw9 Xp4+Hb", "Mf3Qz8Ld5Ty2Gc6Rn1Ws"
	options := runner.Options{Artifacts: t.TempDir(), Trace: "on", Env: func(string) (string, bool) { return token, true }}
	app := answer("/missing", status(404))(servePage(blabbing))
	result := playWith(t, launch(t), app, usesSecrets, options)

	var json, junit, tap, html, github bytes.Buffer
	err := errors.Join(
		reporters.JSON(&json, result), reporters.JUnit(&junit, result, reporters.JUnitOptions{}), reporters.TAP(&tap, result), reporters.HTML(&html, result),
		reporters.GitHubAnnotations(&github, result, reporters.GitHubOptions{}), reporters.GitHubSummary(&github, result),
	)
	texts := map[string]string{
		"console": console(t, result), "JSON": json.String(), "JUnit": junit.String(), "TAP": tap.String(), "HTML": html.String(), "GitHub": github.String(),
	}
	for name, text := range texts {
		if !strings.Contains(text, "***") && !strings.Contains(text, `\*\*\*`) {
			t.Errorf("the %s report masks nothing, so this proves nothing", name)
		}
	}
	err = errors.Join(err, filepath.WalkDir(options.Artifacts, func(path string, entry fs.DirEntry, err error) error {
		texts[path] = path
		if err == nil && !entry.IsDir() && !slices.Contains([]string{".png", ".jpg", ".webp"}, filepath.Ext(path)) {
			data, err := os.ReadFile(path)
			texts[path] += string(data)
			return err
		}
		return err
	}))
	if err != nil || result.Flows[0].Failed != 7 {
		t.Fatal(err, texts["console"])
	}
	// A cut may leave the first five characters of a secret, so any six count as a leak.
	pieces := []string{"Vq7%26", "Vq7\\u0026Zk", "Vq7&amp;Zk", "Jw9+Xp4", "Jw9%20Xp4"}
	for _, secret := range []string{typed, token} {
		for i := range len(secret) - 5 {
			pieces = append(pieces, secret[i:i+6])
		}
	}
	for name, text := range texts {
		text = pictureData.ReplaceAllString(text, "")
		for _, piece := range pieces {
			if i := strings.Index(text, piece); i >= 0 {
				t.Errorf("%s holds %q in %q", name, piece, text[max(i-80, 0):min(i+40, len(text))])
				break
			}
		}
	}
}
