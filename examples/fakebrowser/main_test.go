package main

import (
	"strings"
	"testing"
)

func TestTheFakeDecidesTheOutcome(t *testing.T) {
	for text, want := range map[string]string{"Welcome": "passed\n", "Goodbye": "failed\n", "Welcome. Error 500": "failed\n"} {
		var out strings.Builder
		if err := run(t.Context(), site{"http://shop.test/": text}, &out); err != nil || out.String() != want {
			t.Errorf("%q gave %q and %v, want %q", text, &out, err, want)
		}
	}
}
