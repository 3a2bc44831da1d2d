package importer_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/examples/demo"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// outcomes pairs steps on testdata/page.html with whether their own tool would pass them.
type outcomes map[string]bool

var seleniumOutcomes = outcomes{
	`assertText|css=.two|first; assertText|xpath=//p[@class="two"]|first; assertNotText|css=.two|second`: true,
	`assertText|css=.two|second`:                                    false,
	`assertText|css=.two|firs`:                                      false,
	`assertText|css=.hidden-first|new`:                              false,
	`assertText|css=.empty-first|new`:                               false,
	`assertText|//p[@class="hidden-first"]|new`:                     false,
	`assertText|id=hidden|unseen`:                                   false,
	`assertNotText|id=missing|a`:                                    false,
	`assertValue|name=token|a; storeValue|name=token|v; assert|v|a`: true,
	`assertValue|name=token|b`:                                      false,
	`assertElementPresent|id=hidden; assertElementPresent|linkText=Read more; assertElementNotPresent|linkText=Read`: true,
	`assertElementPresent|partialLinkText=read`:                                                           false,
	`assertElementNotPresent|//p[@id="hidden"]`:                                                           false,
	`waitForElementNotVisible|css=.hidden-first|100; assertEditable|id=field; assertNotEditable|id=fixed`: true,
	`waitForElementVisible|css=.hidden-first|100`:                                                         false,
	`assertNotEditable|id=missing`:                                                                        false,
	`verifyTitle|Other; assertTitle|Page`:                                                                 false,
	`check|id=box; assertChecked|id=box; uncheck|id=box; assertNotChecked|css=[type=checkbox]`:            true,
	`select|id=size|label=Large; assertSelectedValue|id=size|l; assertSelectedLabel|id=size|Large`:        true,
	`click|id=size; select|id=size|label=Large; click|css=#size > option:nth-child(2); assertSelectedValue|id=size|l; click|id=box; assertChecked|id=box`: true,
	`storeElementCount|css=.hidden-first|n; assert|n|2; storeElementCount|name=token|n; assert|n|2; storeElementCount|id=missing|n; assert|n|0; ` +
		`storeElementCount|//option|n; assert|n|2; storeElementCount|linkText=Read|n; assert|n|0; store|Read|r; storeElementCount|partialLinkText=${r}|n; assert|n|1; ` +
		`selectFrame|index=1; storeElementCount|css=input|n; assert|n|1`: true,
	`mouseOver|css=.hit; mouseOut|css=.hit; click|css=.hit; assertTitle|span`:                                                                      true,
	`mouseDownAt|css=.hit|2,2; mouseMoveAt|css=.hit|3,3; mouseUpAt|css=.hit|3,3; assertTitle|span`:                                                 true,
	`type|id=field|ac; sendKeys|id=field|d${KEY_LEFT}${KEY_LEFT}b${KEY_TAB}x; assertValue|id=field|abcd; assertValue|id=next|x`:                    true,
	`store|5|n; type|id=field|$${n}; assertValue|id=field|$5; store|${n}0|n; assert|n|50`:                                                          true,
	`storeAttribute|id=field@data-kind|k; assert|k|plain; storeXpathCount|xpath=//iframe|n; assert|n|2; storeTitle||t; assert|t|Page`:              true,
	`click|id=ask; assertConfirmation|Delete 12 rows?; acceptConfirmation; assertTitle|true; click|id=ask; dismissConfirmation; assertTitle|false`: true,
	`click|id=ask; assertConfirmation|Delete 1`:                                                                                                    false,
	`click|id=ask; assertAlert|Delete 12 rows?`:                                                                                                    false,
	`click|id=ask; acceptConfirmation; click|id=box; acceptConfirmation`:                                                                           false,
	`answerOnNextPrompt|Ada; click|id=name; assertPrompt|Name?; webdriverAnswerOnVisiblePrompt|Ada; assertTitle|Ada`:                               true,
	`selectFrame|index=1; assertText|css=h1|framed; assertEditable|id=inner; selectFrame|relative=top; assertElementNotPresent|css=h1`:             true,
	`selectFrame|index=1; assertElementNotPresent|css=h1`:                                                                                          false,
	`storeWindowHandle|root; click|id=popup||opens; selectWindow|handle=${opened}; executeScript|return location.search|s; assert|s|?popup; ` +
		`close; selectWindow|handle=${root}; executeScript|return location.search|s; assert|s|`: true,
	`store|1|n; if|${n} == 1; store|2|n; if|false; store|x|n; else; store|${n}3|n; end; elseIf|true; store|y|n; else; store|z|n; end; assert|n|23`: true,
	`if|false; if|true; assertTitle|Other; else; assertTitle|Other; end; end`:                                                                      true,
	"store|1|n; executeScript|return [2].map(x => `${x}`)[0] + ${n}|s; assert|s|21":                                                                true,
	`if|false; else; assertTitle|Other; end`:                                                                                                       false,
}

var recorderOutcomes = outcomes{
	`{"type": "waitForElement", "selectors": ["#hidden"]}, {"type": "waitForElement", "selectors": ["text/Read"]},
	 {"type": "waitForElement", "selectors": ["#missing", "xpath///video"], "visible": false},
	 {"type": "waitForElement", "selectors": [".two"], "count": 2, "operator": "<="},
	 {"type": "waitForElement", "selectors": ["xpath///p"], "count": 3},
	 {"type": "waitForElement", "selectors": ["#field"], "attributes": {"data-kind": "plain"}, "properties": {"dataset": {"kind": "plain"}}}`: true,
	`{"type": "waitForElement", "selectors": ["text/read"]}`:                                                                           false,
	`{"type": "waitForElement", "selectors": ["#hidden"], "visible": true}`:                                                            false,
	`{"type": "waitForElement", "selectors": ["#missing", "#hidden"], "visible": false}`:                                               false,
	`{"type": "waitForElement", "selectors": [".two"], "count": 3}`:                                                                    false,
	`{"type": "waitForElement", "selectors": ["#missing", ".two"], "count": 1, "operator": "<="}`:                                      false,
	`{"type": "waitForElement", "selectors": [".two"], "properties": {"textContent": "first"}}`:                                        false,
	`{"type": "click", "selectors": [["#host", "button"]]}, {"type": "waitForExpression", "expression": "document.title == 'shadow'"}`: true,
	`{"type": "change", "selectors": ["#inner"], "frame": [1], "value": "${a}"},
	 {"type": "waitForExpression", "frame": [1], "expression": "inner.value == '$' + '{a}'"}`: true,
	`{"type": "waitForExpression", "frame": [1], "expression": "inner.value", "timeout": 100}`:                                                     false,
	`{"type": "change", "selectors": ["xpath///*[@id=\"size\"]"], "value": "l"}, {"type": "waitForExpression", "expression": "size.value == 'l'"}`: true,
	`{"type": "scroll", "selectors": ["#list"], "y": 30}, {"type": "scroll", "selectors": ["#list"], "y": 40},
	 {"type": "waitForExpression", "expression": "list.scrollTop == 40"}`: true,
	`{"type": "click", "selectors": ["#same"], "assertedEvents": [{"type": "navigation"}]}`:                           true,
	`{"type": "click", "selectors": ["#box"], "assertedEvents": [{"type": "navigation", "url": "http://app.test/"}]}`: false,
	`{"type": "click", "selectors": ["#popup"]}, {"type": "waitForExpression", "target": "http://app.test/?popup", "expression": "location.search"},
	 {"type": "close", "target": "http://app.test/?popup"}, {"type": "waitForExpression", "expression": "!location.search"}`: true,
}

func TestInTheBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	chrome, err := browser.Launch(t.Context(), browser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = chrome.Close() })
	serve := func(handler http.Handler) string {
		server := httptest.NewServer(handler)
		t.Cleanup(server.Close)
		return server.URL
	}
	run := func(t *testing.T, source []byte, baseURL string) *runner.Result {
		t.Helper()
		flows, problems := schema.Parse("imported.yaml", source, schema.LoadOptions{})
		if problems.HasErrors() {
			t.Fatal(problems)
		}
		env := map[string]string{"APP_PASSWORD": "correct-horse", "APP_PASSWORD_2": "battery-staple"}
		result, err := runner.Run(t.Context(), chrome, flows, runner.Options{
			BaseURL: baseURL, Env: func(name string) (string, bool) { return env[name], env[name] != "" },
		})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}

	for name, tests := range map[string]int{"stockroom.json": 1, "stockroom.side": 3} {
		t.Run(name, func(t *testing.T) {
			imported := convert(t, readFile(t, "testdata/"+name))
			result := run(t, imported.YAML, serve(demo.Handler()))
			if !result.OK || imported.Skipped > 0 || len(result.Flows) != tests {
				t.Errorf("%s\n%s", imported.YAML, reasons(result))
			}
		})
	}

	page := serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/page.html") }))
	check := func(t *testing.T, source string, passes bool) {
		t.Helper()
		flow := convert(t, source).YAML
		want := runner.Passed
		if !passes {
			want, flow = runner.Failed, bytes.Replace(flow, []byte("\nsteps:"), []byte("\nmax_wait_ms: 50\nsteps:"), 1)
		} else {
			flow = regexp.MustCompile(`max_wait_ms: 100\b`).ReplaceAll(flow, []byte("max_wait_ms: 5000"))
		}
		result := run(t, flow, page)
		if got := result.Flows[0]; got.Status != want || !passes && !failedAtACheck(got) {
			t.Errorf("%s, want %s:\n%s%s", got.Status, want, flow, reasons(result))
		}
	}
	t.Run("Selenium's verdicts", func(t *testing.T) {
		for commands, passes := range seleniumOutcomes {
			check(t, side("open|/; "+commands), passes)
		}
	})
	t.Run("the Recorder's verdicts", func(t *testing.T) {
		for steps, passes := range recorderOutcomes {
			check(t, recording(`{"type": "navigate", "url": "http://app.test/"}, `+steps), passes)
		}
	})
}

func failedAtACheck(flow runner.FlowResult) bool {
	for _, step := range flow.Steps {
		if strings.Contains(step.Error, "did not hold") || strings.Contains(step.Error, "not true") {
			return true
		}
	}
	return false
}

func reasons(result *runner.Result) string {
	var texts []string
	for _, flow := range result.Flows {
		for _, step := range flow.Steps {
			if step.Error != "" {
				texts = append(texts, flow.Flow+": "+step.Error)
			}
		}
	}
	text, _ := json.Marshal(append(texts, result.Errors...))
	return string(text)
}
