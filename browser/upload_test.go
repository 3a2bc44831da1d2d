package browser

import (
	"testing"

	"github.com/flowctl/flowctl/runner"
)

func TestAnUploadReachesAnInputThatThePageDropped(t *testing.T) {
	page := html(`<button>Browse</button><script>
document.querySelector('button').onclick = () => {
  Object.assign(document.createElement('input'), { type: 'file', onchange() { document.body.append(this.files[0].name); } }).click();
  gc({ type: 'major', execution: 'async' });
};
</script>`)
	flow := `steps:
  - { do: nav, url: / }
  - { do: upload, text: Browse, files: [{ name: a.txt, content: hello }], expect: { text: a.txt } }`
	if result := run(t, launch(t, "--js-flags=--expose-gc"), runner.Options{BaseURL: serve(t, page)}, flow)[0]; !result.OK {
		t.Error(failureText(result))
	}
}
