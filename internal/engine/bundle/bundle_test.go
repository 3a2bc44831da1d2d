package bundle

import (
	"os/exec"
	"strings"
	"testing"
)

// evaluate runs scripts one after another in one world, and returns what they print.
func evaluate(t *testing.T, scripts ...string) string {
	t.Helper()
	node := exec.CommandContext(t.Context(), "node")
	node.Stdin = strings.NewReader(strings.Join(scripts, ""))
	output, err := node.CombinedOutput()
	if _, failed := err.(*exec.ExitError); err != nil && !failed { //nolint:errorlint // Cmd does not wrap it.
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(output)), " ")
}

func must(t *testing.T) func(string, error) string {
	return func(script string, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return script
	}
}

func TestModulesRunOnceAndKeepTheirNamesToThemselves(t *testing.T) {
	l := Linker{Files: map[string]string{
		"main.js":  "import { b as c } from './lib/b.js';\nimport * as all from './a.js';\nconsole.log(c(), all.eval, typeof own);\n",
		"lib/b.js": "import '../a.js';\nconst own = 2;\nexport function b() { return own; }\n",
		"a.js":     "const own = 1;\nexport { own as eval };\nconsole.log('a');\n",
		"later.js": "import { b } from './lib/b.js';\nconsole.log('later', b());\n",
	}}
	first, later := must(t)(l.Link("main.js", Shared)), must(t)(l.Extend("later.js"))
	if got, want := evaluate(t, first, later, first, later, "console.log(typeof b)"), "a 2 1 undefined later 2 undefined"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if strings.Contains(later, "return own") {
		t.Error("the later script repeats a module")
	}
}

func TestModulesMayImportEachOther(t *testing.T) {
	l := Linker{Files: map[string]string{
		"main.js": "import { even } from './even.js';\nconsole.log(even(4), even(3));\n",
		"even.js": "import { odd } from './odd.js';\nexport const even = (n) => n === 0 || odd(n - 1);\n",
		"odd.js":  "import { even } from './even.js';\nexport const odd = (n) => n !== 0 && even(n - 1);\n",
	}}
	if got := evaluate(t, must(t)(l.Link("main.js", Private))); got != "true false" {
		t.Errorf("got %q", got)
	}
	l.Files["odd.js"] += "const table = { even };\n"
	if got := evaluate(t, must(t)(l.Link("main.js", Private))); !strings.Contains(got, "ReferenceError") {
		t.Errorf("using a module before it has run gave %q", got)
	}
}

func TestAModuleMayPassOnTheExportsOfOthers(t *testing.T) {
	l := Linker{Files: map[string]string{
		"main.js":    "import * as kit from './lib/kit.js';\nconsole.log(kit.a, kit.b(), kit.c);\n",
		"lib/kit.js": "export { a, b } from '../all.js';\nconsole.log(typeof a);\n",
		"all.js":     "export const a = 1;\nexport function b() { return 2; }\nexport const c = 3;\n",
	}}
	if got, want := evaluate(t, must(t)(l.Link("main.js", Private))), "undefined 1 2 undefined"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatCannotBeLinkedIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		"import './gone.js';":            "main.js: gone.js does not exist",
		"export { x } from './gone.js';": "main.js: gone.js does not exist",
		"export { x } from './main.js';": "cannot export from main.js",
		"export * from './x.js';":        "cannot link",
		"export let x = 1;":              "cannot link",
		"import x from './x';":           "cannot link",
	} {
		l := Linker{Files: map[string]string{"main.js": source}}
		if _, err := l.Link("main.js", Private); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", source, err, want)
		}
	}
}

func TestJSDocIsLeftOutAndTheCodeBesideItStays(t *testing.T) {
	l := Linker{Files: map[string]string{"main.js": "/**\n * @param {number} n\n */\nconst twice = (n) => n * 2;\n  /** @type {any} */ (console).log(twice(2), '/** a */');\n"}}
	script := must(t)(l.Link("main.js", Private))
	if got := evaluate(t, script); got != "4 /** a */" || strings.Contains(script, "@") {
		t.Errorf("got %q from %s", got, script)
	}
}
