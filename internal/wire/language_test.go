package wire

import (
	"fmt"
	"testing"
)

func TestClaims(t *testing.T) {
	element := Locator{"selector": "b"}
	for _, c := range []struct {
		fields map[string]any
		want   string
	}{
		{map[string]any{"title": "A", "text": "B", "not": []any{}}, "[{text B 2 true map[]} {title A 2 true map[]}]"},
		{map[string]any{"element": element, "text": "B"}, "[{text B 2 true map[]} {visible true 2 true map[selector:b]}]"},
		{map[string]any{"element": element, "count": 0}, "[{count 0 2 true map[selector:b]}]"},
		{
			map[string]any{"element": element, "attr": map[string]any{"id": "x", "hidden": nil}},
			"[{attr [hidden <nil>] 2 true map[selector:b]} {attr [id x] 2 true map[selector:b]}]",
		},
	} {
		if got := fmt.Sprint(Claims(c.fields, 2, true)); got != c.want {
			t.Errorf("%v gave %s, want %s", c.fields, got, c.want)
		}
	}
}
