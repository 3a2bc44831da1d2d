package recorder_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/author/recorder"
)

// The middles of the bar's buttons, in pixels from its right edge.
const (
	stopButton   = 47
	assertButton = stopButton + 88
	pauseButton  = assertButton + 88
)

func site() http.Handler { return http.FileServer(http.Dir("testdata/site")) }

// pressAt uses raw input, as no locator reaches the bar and a picked element gets no click.
func (s studio) pressAt(selector, x string) {
	s.t.Helper()
	point := s.do(keys{"do": "eval", "code": "const box = document.querySelector('" + selector + "').getBoundingClientRect(); return { x: " + x + ", y: box.y + box.height / 2 }"})
	s.do(keys{"do": "mouse", "op": "down", "position": point})
	s.do(keys{"do": "mouse", "op": "up"})
}

func (s studio) pressBar(fromRight int) {
	s.t.Helper()
	s.pressAt("flowctl-ui:not([toolbox])", "box.right - "+asJSON(s.t, fromRight))
}

func TestBar(t *testing.T) {
	s := newStudio(t, serve(t, site()))
	s.do(keys{"do": "nav", "url": "/bar.html"})
	s.pressBar(pauseButton)
	s.do(keys{"do": "click", "text": "Help"})
	s.do(keys{"do": "type", "label": "Code", "text": "unseen"})
	s.do(keys{"do": "nav", "url": "/bar.html?again"})
	s.pressBar(pauseButton)
	for _, selector := range []string{"p", "input", "[type=password]", "button"} {
		s.pressBar(assertButton)
		s.pressAt(selector, "box.x + 5")
	}
	s.do(keys{"expect": []any{
		keys{"element": "output", "text_is": ""},
		keys{"element": keys{"role": "button"}, "count": 2},
		keys{"no_text": "Assert this"},
	}})
	s.do(keys{"do": "click", "text": "Pay"})
	if s.recording().Ended {
		t.Fatal("it ended before stop was pressed")
	}
	s.pressBar(stopButton) // behind a modal dialog
	s.do(keys{"do": "press", "key": "Escape"})

	recording := s.recording()
	recording.BaseURL = ""
	want := `steps:
  - { do: nav, url: /bar.html }
  - { do: nav, url: "/bar.html?again" }
  - expect: { element: { testid: total }, text_is: 5 items }
  - expect: { element: { label: Coupon }, value: TEA }
  - expect: { element: { label: Secret } }
  - expect: { element: { role: button, name: Add, exact: true } }
  - { do: click, role: button, name: Pay }
`
	if got := string(recording.YAML()); got != want || !recording.Ended {
		t.Errorf("ended: %v, with\n%s", recording.Ended, got)
	}
}

func TestClosingTheLastTabEndsIt(t *testing.T) {
	s := newStudio(t, serve(t, site()))
	s.do(keys{"do": "nav", "url": "/bar.html"})
	s.do(keys{"do": "type", "label": "Coupon", "text": "last words"})
	s.do(keys{"do": "tab_close"})
	recording, err := s.recorder.Next(t.Context())
	must(t, err)
	if got := string(recording.YAML()); !recording.Ended || !strings.Contains(got, "last words") {
		t.Errorf("ended: %v, with\n%s", recording.Ended, got)
	}
}

func TestAnAddressThatDoesNotOpen(t *testing.T) {
	hangUp := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	if _, err := recorder.Start(t.Context(), open(t), serve(t, hangUp), ""); err == nil || !strings.Contains(err.Error(), "could not open") {
		t.Errorf("got %v", err)
	}
}
