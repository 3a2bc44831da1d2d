package extension

import (
	"bytes"
	"testing"
)

func TestNothingEndsTheShellsScriptEarly(t *testing.T) {
	page := bytes.ToLower(ShellPage("ws://127.0.0.1/?</script><!--"))
	if ends, comments := bytes.Count(page, []byte("</script")), bytes.Count(page, []byte("<!--")); ends != 1 || comments != 0 {
		t.Errorf("the page has %d ends of a script and %d starts of a comment, want 1 and 0", ends, comments)
	}
}
