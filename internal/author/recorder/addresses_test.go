package recorder_test

import (
	"net/http"
	"testing"

	"github.com/flowctl/flowctl/schema"
)

// A check that held already would pass though its step had led nowhere.
func TestNoRecordedURLCheckHoldsBeforeItsStep(t *testing.T) {
	flows, problems := schema.Load([]string{"testdata/pages/addresses.recorded"}, schema.LoadOptions{})
	must(t, problems.Err())
	u := newUser(t, open(t), serve(t, http.FileServer(http.Dir("testdata/site"))))
	checked := 0
	for _, step := range flows[0].Steps {
		checks, err := step.Expect(nil)
		must(t, err)
		for _, check := range checks {
			early, err := schema.NewStep(keys{"expect": check, "max_wait_ms": 0})
			must(t, err)
			if result, _ := u.tab.Step(t.Context(), early); result.OK {
				t.Errorf("%v holds already at %s", check, result.URL)
			}
			checked++
		}
		result, _ := u.tab.Step(t.Context(), step)
		u.require(result)
	}
	if checked != 8 {
		t.Errorf("%d steps have a check, not 8", checked)
	}
}
