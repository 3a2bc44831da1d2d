package axe

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644))
}

// newHome returns an empty home and working folder, with no registry named.
func newHome(t *testing.T) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	for _, name := range []string{"npm_config_registry", "NPM_CONFIG_REGISTRY", "npm_config_userconfig", "NPM_CONFIG_USERCONFIG"} {
		t.Setenv(name, "")
	}
	t.Chdir(t.TempDir())
	return home
}

func TestThePinIsTheVersionThatIsTested(t *testing.T) {
	var lock struct {
		Packages map[string]struct{ Version, Integrity string }
	}
	text, err := os.ReadFile("../../../package-lock.json")
	must(t, err, json.Unmarshal(text, &lock))
	if tested := lock.Packages["node_modules/axe-core"]; tested.Version != Version || tested.Integrity != integrity {
		t.Errorf("package-lock.json has %+v", tested)
	}
}

func TestSourceTakesTheNearest(t *testing.T) {
	home := newHome(t)
	dir := filepath.Join(home, "app", "flows")
	if _, problem := Source("", dir); problem == nil || !strings.Contains(problem.Fix, "flowctl install axe") {
		t.Errorf("with none, the problem is %v", problem)
	}
	cached, err := cachePath()
	must(t, err)
	inModules := filepath.Join("node_modules", "axe-core", script)
	for _, path := range []string{cached, filepath.Join(home, inModules), filepath.Join(home, "app", inModules)} {
		write(t, path, "runPartial "+path)
		if source, problem := Source("", dir); source != "runPartial "+path {
			t.Errorf("got %q and %v, want %s", source, problem, path)
		}
	}
	if source, _ := Source(filepath.Dir(cached), dir); source != "runPartial "+cached {
		t.Errorf("the configured folder gave %q", source)
	}
	write(t, "other.js", "alert(1)")
	for path, want := range map[string]string{"other.js": "not axe-core", "absent.js": "does not exist"} {
		if _, problem := Source(path, dir); problem == nil || !strings.Contains(problem.Message, want) {
			t.Errorf("%s gave %v", path, problem)
		}
	}
}

func TestTheRegistryIsNpms(t *testing.T) {
	home := newHome(t)
	t.Setenv("MIRROR", "project.test")
	for _, c := range []struct {
		set  func()
		want string
	}{
		{func() {}, publicRegistry},
		{func() {
			write(t, filepath.Join(home, ".npmrc"), "@a:registry=x\nregistry=https://user.test/\n; registry=y\n")
		}, "https://user.test/"},
		{func() { write(t, ".npmrc", "registry = \"https://${MIRROR}/npm\"\r\n") }, "https://project.test/npm"},
		{func() { t.Setenv("npm_config_registry", "https://env.test") }, "https://env.test"},
	} {
		if c.set(); registry() != c.want {
			t.Errorf("got %s, want %s", registry(), c.want)
		}
	}
}

func TestInstall(t *testing.T) {
	newHome(t)
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	for _, name := range []string{"package/axe.js", "package/axe.min.js"} {
		must(t, files.WriteHeader(&tar.Header{Name: name, Size: int64(len("runPartial " + name))}))
		_, err := io.WriteString(files, "runPartial "+name)
		must(t, err)
	}
	must(t, files.Close(), zipped.Close())
	const tarball = "/npm/axe-core/-/axe-core-" + Version + ".tgz"
	mux := http.NewServeMux()
	mux.HandleFunc(tarball, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(archive.Bytes()) })
	server := httptest.NewServer(mux)
	defer server.Close()

	for folder, want := range map[string]string{"/npm/": "does not have the checksum", "/empty": "status 404"} {
		t.Setenv("npm_config_registry", strings.Replace(server.URL, "//", "//ada:lovelace@", 1)+folder)
		var out strings.Builder
		if _, err := Install(t.Context(), &out); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(out.String()+err.Error(), "lovelace") {
			t.Errorf("%s gave %v after %s", folder, err, &out)
		}
	}
	path, err := cachePath()
	if must(t, err); exists(path) {
		t.Fatal("a package with another checksum was installed")
	}

	sum := sha512.Sum512(archive.Bytes())
	must(t, install(t.Context(), server.URL+tarball, "sha512-"+base64.StdEncoding.EncodeToString(sum[:]), path))
	if source, problem := Source("", "."); source != "runPartial package/axe.min.js" {
		t.Errorf("got %q and %v", source, problem)
	}
	if again, err := Install(t.Context(), io.Discard); again != path {
		t.Errorf("with one in place, got %q and %v", again, err)
	}
}
