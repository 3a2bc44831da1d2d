package bundle

import (
	"strings"
	"testing"
)

func TestModulesComeOnceAndBeforeTheirImporters(t *testing.T) {
	script, err := link(map[string]string{
		"main.js":  "import { b as c } from './lib/b.js';\nimport * as all from './a.js';\nc(all.a);\n",
		"lib/b.js": "import '../a.js';\nexport async function b() {}\n",
		"a.js":     "export const a = 1;\n",
	}, "main.js")
	if err != nil {
		t.Fatal(err)
	}
	want := `'use strict'; const linked = {};
linked["a.js"] = (function () { const a = 1; return { a }; })();
linked["lib/b.js"] = (function () { async function b() {} return { b }; })();
linked["main.js"] = (function () { const { b: c } = linked["lib/b.js"]; const all = linked["a.js"]; c(all.a); return { }; })();`
	if strings.Join(strings.Fields(script), " ") != strings.Join(strings.Fields(want), " ") {
		t.Errorf("got\n%s", script)
	}
}

func TestWhatCannotBeLinkedIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		"import './main.js';":  "cycle",
		"import './gone.js';":  "main.js: gone.js does not exist",
		"export let x = 1;":    "cannot link",
		"import x from './x';": "cannot link",
	} {
		if _, err := link(map[string]string{"main.js": source}, "main.js"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", source, err, want)
		}
	}
}
