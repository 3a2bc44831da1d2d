package fileio

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPath(t *testing.T) {
	root, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	if err := os.Mkdir(filepath.Join(root, "web"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(root, link); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(link, "web"))
	for _, c := range []struct{ root, file, want string }{
		{root, "results/a.png", "web/results/a.png"},
		{link, "results/a.png", "web/results/a.png"},
		{link, filepath.Join(root, "a.png"), "a.png"},
		{root, "../a.png", "a.png"},
		{root, "../../a.png", "../../a.png"},
		{"", "results/a.png", "results/a.png"},
	} {
		if got := InCheckout(c.root, c.file); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
