package reporters_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/flowctl/flowctl/runner"
)

// markup returns a page's tags and attribute names in order, and the text of the elements that have an id.
func markup(t *testing.T, page string) (shape []string, blocks map[string]string) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	blocks = map[string]string{}
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			continue
		}
		shape = append(shape, node.Data)
		for _, attr := range node.Attr {
			shape = append(shape, attr.Key)
			if attr.Key == "id" && node.FirstChild != nil {
				blocks[attr.Val] = node.FirstChild.Data
			}
		}
	}
	return shape, blocks
}

func TestNoTextChangesTheMarkupOfTheHTMLReport(t *testing.T) {
	want, _ := markup(t, render(t, "report.html", sample("x")))
	for _, text := range anyTexts(200) {
		shape, blocks := markup(t, render(t, "report.html", sample(text)))
		if !slices.Equal(shape, want) {
			t.Fatalf("%q gave %v", text, shape)
		}
		var detail struct {
			Attempts []struct{ Steps []runner.StepResult }
		}
		if err := json.Unmarshal([]byte(blocks["test-1"]), &detail); err != nil {
			t.Fatal(err)
		}
		if got := detail.Attempts[0].Steps[2].Params; got != string([]rune(text)) {
			t.Fatalf("%q came back as %q", text, got)
		}
	}
}

func TestHTMLHoldsEqualPicturesOnceAndItsFailuresWithoutScripts(t *testing.T) {
	page := render(t, "report.html", merged([]string{"a", "b"}))
	if n := strings.Count(page, "data:image/png;base64,"); n != 1 {
		t.Errorf("%d copies of the picture", n)
	}
	if _, blocks := markup(t, page); !strings.Contains(blocks["plain"], "flows/b.yaml:7:5: not found") {
		t.Errorf("without scripts it shows %q", blocks["plain"])
	}
}

func TestPageTextStaysTextInTheBrowser(t *testing.T) {
	const text = `</script><img src=/seen><b id=made>bold</b><!--`
	useReport(t, sample(text), `
  - expect: { element: { selector: h2 }, text_is: '`+text+`' }
  - do: eval
    save_as: seen
    code: |
      let made = 0;
      const pressAll = (selector, then) => document.querySelectorAll(selector).forEach((button) => {
        button.click();
        made += document.querySelectorAll('#made, img[src="/seen"]').length;
        then?.();
      });
      pressAll('.tests button', () => pressAll('article > header button, .steps button', () => pressAll('.step .choices button')));
      const blocked = await fetch('/').then(() => false, () => true);
      return made + ' made, blocked: ' + blocked;
  - expect: { js: "vars.seen === '0 made, blocked: true'" }
  - { do: click, selector: .tests button, nth: 0 }
  - expect:
      - { element: { selector: .outline }, text_is: 'dom `+text+`' }
      - { element: { selector: .source }, text_contains: '`+text+`' }
      - { element: { selector: td.wide, nth: 0 }, text_is: '`+text+`' }
`)
}

func TestTheReportOpensOnAFailureAndFollowsTheKeyboard(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 300, 200))); err != nil {
		t.Fatal(err)
	}
	result := sample("broken")
	result.Flows[1].Steps[0].Steps[1].Picture = runner.NewPicture(file.Bytes())
	useReport(t, result, `
  - expect:
      - { element: { selector: h2 }, text_is: broken }
      - { element: { selector: h3 }, text_is: sub/s02 click broken }
      - { js: "document.querySelector('.page img').naturalWidth === 300" }
  - { do: press, key: ArrowLeft, expect: { element: { selector: h3 }, text_contains: sub/s01 nav } }
  - { do: press, key: j, expect: { element: { selector: h2 }, text_is: "[phone] search (row 2)" } }
  - { do: click, role: button, name: Attempt 1, expect: { element: { selector: .step .error }, text_contains: refused } }
  - { do: reload, expect: { element: { selector: h2 }, text_is: "[phone] search (row 2)" } }
  - { do: press, key: /, expect: { element: { role: searchbox }, focused: true } }
  - { do: type, role: searchbox, text: smoke, expect: { element: { selector: .tests button }, count: 1 } }
  - { do: type, role: searchbox, text: "" }
  - { do: click, role: button, name: 1 flaky, expect: { element: { selector: .step .error }, text_contains: refused } }
  - { do: press, key: t, expect: { js: "getComputedStyle(document.documentElement).colorScheme === 'dark'" } }
  - { do: emulate, viewport: { width: 380, height: 700 } }
  - { do: press, key: Escape }
  - { do: click, selector: .tests button, expect: { js: "!document.querySelector('nav').offsetParent && document.documentElement.scrollWidth <= 380" } }
  - { do: click, role: button, name: All tests, expect: { element: { role: searchbox }, visible: true } }
`)
}

func TestAThousandTestsAreAllWithinReach(t *testing.T) {
	result := &runner.Result{OK: true}
	for i := range 1000 {
		result.Flows = append(result.Flows, runner.FlowResult{Flow: fmt.Sprint("flow ", i), OK: true, Status: runner.Passed, MS: int64(i % 700)})
	}
	useReport(t, result, `
  - expect: { text: run passed, js: "document.querySelectorAll('.tests button').length < 500" }
  - { do: press, selector: .tests button, nth: 0, key: End, expect: { element: { selector: h2 }, text_is: flow 999 } }
  - { do: click, role: button, name: Slowest first, expect: { element: { selector: h2 }, text_is: flow 699 } }
`)
}

func TestARunWithoutTestsShowsItsError(t *testing.T) {
	useReport(t, &runner.Result{Errors: []string{"no browser"}}, `
  - expect: [{ text: run failed }, { element: { selector: .error strong }, text_is: no browser }]
  - { do: press, key: j }
`)
}
