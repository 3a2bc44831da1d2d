package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/browser"
)

var seed = flag.Uint64("seed", 1, "the seed of the random pages and checks")

const (
	randomPages   = 12
	checksPerPage = 30
)

// Pages and checks draw on the same few words, so that they often meet.
var (
	someWords   = []string{"Tea", "tea", "Milk", "Green tea", "Green  tea", " Tea\n", "Green\u00a0tea", ""}
	someClasses = []string{"a", "b", "c", "d"}
	someStates  = []string{
		"", "", "", "", "", "", "", "hidden", "inert", `aria-disabled="true"`, `lang="en"`, `style="opacity: 0"`, `style="visibility: hidden"`,
		`style="display: contents"`, `style="white-space: pre"`, `style="height: 0; overflow: hidden"`, `style="position: relative; top: 2000px"`,
	}
)

// dice makes one page, and then checks about it.
type dice struct {
	*rand.Rand
	ids int
}

func (d *dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d *dice) page() string {
	return "<title>" + d.pick(someWords...) + "</title>" + d.elements(3) + d.elements(2) +
		fmt.Sprintf("<script>document.querySelector('input')?.focus(); console.log(%q)</script>", d.pick(someWords...))
}

func (d *dice) elements(depth int) string {
	var html strings.Builder
	for range 1 + d.IntN(3) {
		element := d.element(depth)
		html.WriteString(element + d.pick("", "", " ", "\n  ", "<br>"))
		if d.IntN(10) == 0 {
			html.WriteString(element)
		}
	}
	return html.String()
}

func (d *dice) element(depth int) string {
	d.ids++
	attrs := fmt.Sprintf(`id="e%d" class="%s" %s`, d.ids, d.pick(someClasses...), d.pick(someStates...))
	word, disabled := d.pick(someWords...), d.pick("", "", " disabled")
	if depth == 0 || d.IntN(2) == 0 {
		return d.pick(
			"<p "+attrs+">"+word+"</p>",
			"<span "+attrs+">"+word+"</span>",
			"<button "+attrs+disabled+">"+word+"</button>",
			"<input "+attrs+disabled+` value="`+word+`">`,
			`<input type="checkbox" `+attrs+disabled+d.pick("", " checked")+">",
		)
	}
	inner := d.elements(depth - 1)
	return d.pick(
		"<div "+attrs+">"+word+inner+"</div>",
		"<fieldset "+attrs+disabled+">"+inner+"</fieldset>",
		"<details "+attrs+d.pick("", " open")+"><summary>"+word+"</summary>"+inner+"</details>",
		"<div "+attrs+`><template shadowrootmode="`+d.pick("open", "closed")+`">`+inner+d.pick("", "<slot></slot>")+"</template>"+word+"</div>",
	)
}

func (d *dice) word() string { return fmt.Sprintf("%q", d.pick(someWords[:len(someWords)-1]...)) }

// selector sometimes names an id that the page lacks.
func (d *dice) selector() string {
	id := fmt.Sprintf(`"#e%d"`, 1+d.IntN(d.ids+1))
	return d.pick(id, id, id, "."+d.pick(someClasses...))
}

func (d *dice) locator() string {
	plain := "selector: " + d.selector()
	return d.pick(plain, plain, plain, plain, "text: "+d.word(), "role: button", plain+", nth: 0", plain+", within: ."+d.pick(someClasses...))
}

func (d *dice) check() string {
	flag, element := d.pick("true", "false"), "element: { "+d.locator()+" }"
	return d.pick(
		"title: "+d.word(), "title_contains: "+d.word(), "text: "+d.word(), "no_text: "+d.word(), "console: "+d.word(),
		"selector: "+d.selector(), "no_selector: "+d.selector(), "equals: ["+d.word()+", "+d.word()+"]",
		fmt.Sprintf(`js: "document.querySelectorAll('*').length %% 2 === %d"`, d.IntN(2)),
		element,
		element+", visible: "+flag,
		element+", enabled: "+flag,
		element+", focused: "+flag,
		`element: { selector: "[value]", nth: `+d.pick("0", "-1")+" }, editable: "+flag,
		d.pick("", element+", ")+"aria: '- "+d.pick("button", "checkbox [checked]", "group", "paragraph: "+d.word(), "text: /Tea/")+"'",
		element+", that: "+d.pick("count == 0", "count > 0", `'text == "Tea"'`, `'"Milk" in texts'`),
		element+", in_viewport: "+flag,
		element+", count: "+d.pick("0", "1", "2"),
		element+", text_is: "+d.pick(d.word(), `""`, "["+d.word()+"]", "[]"),
		element+", text_contains: "+d.pick(d.word(), "["+d.word()+"]"),
		element+", text_matches: "+d.pick(`"^Tea$"`, `"(?i)tea"`, `"\\s\\s"`, `"\\n"`),
		element+", attr: { lang: "+d.pick("en", "null")+" }",
		element+", css: { display: "+d.pick("block", "inline-block", "none")+" }",
		element+", class: "+d.pick(d.pick(someClasses...), "["+d.pick(someClasses...)+"]"),
		`element: { selector: "[type=checkbox]", nth: `+d.pick("0", "-1")+" }, checked: "+flag,
		`element: { selector: "[value]", nth: `+d.pick("0", "-1")+" }, value: "+d.word(),
	)
}

func TestCheckAndNegationNeverBothHold(t *testing.T) {
	s, folder := newStage(t, startSite(t), browser.Options{}), t.TempDir()
	var held [4]int
	for number := range randomPages {
		d := &dice{Rand: rand.New(rand.NewPCG(*seed, uint64(number)))}
		page, cells := d.page(), []cell{{step: "do: nav, url: page"}}
		for range checksPerPage {
			for _, step := range fourWays(d.check()) {
				cells = append(cells, cell{step: step + ", max_wait_ms: 0"})
			}
		}
		results := runCells(t, s, folder, map[string]string{"page": page}, cells)
		if !results[0].OK {
			t.Fatal(results[0].Error)
		}
		for first := 1; first < len(cells); first += len(held) {
			var got verdict
			var passed [4]bool
			for way := range held {
				got[way] = cells[first+way].outcome(results[first+way])
				if passed[way] = strings.HasPrefix(got[way], "pass"); passed[way] {
					held[way]++
				}
			}
			if (passed[0] || passed[2]) && (passed[1] || passed[3]) || strings.Contains(fmt.Sprint(got), "breakdown") {
				t.Errorf("-seed %d, page %d: { %s }\nas expect, expect not, if and if not: %q\n%s", *seed, number, cells[first].step, got, page)
			}
		}
	}
	// A flowctl that failed every check would also never pass both.
	const total = randomPages * checksPerPage
	if min(held[0], held[1], held[2], held[3]) < total/5 {
		t.Errorf("-seed %d: of %d checks too few held as expect, expect not, if or if not: %v", *seed, total, held)
	}
	t.Logf("of %d checks, %v held", total, held)
}
