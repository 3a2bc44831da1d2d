//go:build unix

package chrome

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

type entry struct {
	name string
	mode fs.FileMode
	text string
}

var workingChrome = entry{"chrome-linux64/chrome", 0o755, "#!/bin/sh\n"}

func archive(entries ...entry) http.HandlerFunc {
	var data bytes.Buffer
	writer := zip.NewWriter(&data)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name}
		header.SetMode(e.mode)
		w, _ := writer.CreateHeader(header)
		_, _ = io.WriteString(w, e.text)
	}
	_ = writer.Close()
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(data.Bytes()) }
}

// bareInstaller downloads from a local server, and can run only the test's own commands.
func bareInstaller(t *testing.T, osRelease string, download http.HandlerFunc) installer {
	h := bareHost(t, "linux")
	write(t, h.root+"/etc/os-release", osRelease)
	zipURL := serve(t, download)
	index := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		downloads := fmt.Sprintf(`[{"platform": "win64", "url": "%[1]s/win"}, {"platform": "linux64", "url": %[1]q}]`, zipURL)
		_, _ = fmt.Fprintf(w, `{"channels": {"Stable": {"version": "1.2", "downloads": {"chrome": %[1]s, "chrome-headless-shell": %[1]s}}}}`, downloads)
	}))
	return installer{host: h, InstallOptions: InstallOptions{Out: io.Discard}, index: index, stall: time.Minute}
}

// fakeApt installs nothing before an update. It returns the reader of its log.
func fakeApt(t *testing.T, root string) func() string {
	write(t, root+"/bin/apt-get", `#!/bin/sh
[ "$1" != --version ] || exit
cd "${0%/*}"; echo "$*" >>log
if [ "$1" = update ]; then : >updated; exit; fi
[ -e updated ] || exit 100
if [ "$1" = install ]; then /bin/cp apt-get chromium; else : >libraries; fi`)
	return func() string {
		log, _ := os.ReadFile(root + "/bin/log")
		return string(log)
	}
}

func TestDebianInstallsItsPackageOnce(t *testing.T) {
	in := bareInstaller(t, "ID=debian\n", http.NotFound)
	in.isRoot = false
	log := fakeApt(t, in.root)
	write(t, in.root+"/bin/sudo", "#!/bin/sh\nprintf 'sudo ' >>\"${0%/*}/log\"; shift 2; exec \"$@\"")
	for range 2 {
		if path, err := in.install(t.Context()); path != in.root+"/bin/chromium" {
			t.Fatalf("got %q, %v", path, err)
		}
	}
	lines := strings.Split(strings.TrimSpace(log()), "\n")
	if len(lines) != 3 || lines[1] != "sudo update -q" || !strings.HasPrefix(lines[2], "sudo install -y") || !strings.Contains(lines[2], " chromium ") {
		t.Errorf("ran %q", lines)
	}
}

func TestDebianWithoutRootDownloadsTheShell(t *testing.T) {
	in := bareInstaller(t, "ID=debian\n", archive(entry{"chrome-headless-shell-linux64/chrome-headless-shell", 0o755, "#!/bin/sh\n"}))
	in.isRoot, in.Shell = false, true
	path, err := in.install(t.Context())
	if found, _ := in.find(true); err != nil || found != path || !IsShell(path) {
		t.Errorf("installed %q, found %q: %v", path, found, err)
	}
}

func TestUbuntuDownloadsAndGetsLibraries(t *testing.T) {
	in := bareInstaller(t, "ID=ubuntu\nID_LIKE=\"debian\"\n", archive(
		entry{"chrome-linux64/link", fs.ModeSymlink | 0o777, "data/file"},
		entry{"chrome-linux64/data/", fs.ModeDir | 0o755, ""},
		entry{"chrome-linux64/data/file", 0o644, "content"},
		entry{"chrome-linux64/deb.deps", 0o644, "libnss3 (>= 3)\nlibgbm1\n"},
		entry{"chrome-linux64/chrome", fs.ModeSetuid | 0o755, "#!/bin/sh\n[ -e \"$PATH/libraries\" ]"},
	))
	log := fakeApt(t, in.root)
	write(t, in.cache+"/chrome-linux64/damaged", "")
	path, err := in.install(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	link := filepath.Join(filepath.Dir(path), "link")
	target, _ := os.Readlink(link)
	if text, _ := os.ReadFile(link); target != "data/file" || string(text) != "content" {
		t.Errorf("the link leads to %q, holding %q", target, text)
	}
	if info, err := os.Stat(path); err != nil || info.Mode()&fs.ModeSetuid != 0 {
		t.Errorf("%v, %v", info, err)
	}
	if strings.Contains(log(), "chromium") || !strings.HasSuffix(log(), " libnss3 (>= 3), libgbm1\n") {
		t.Errorf("ran %q", log())
	}
	if left, _ := os.ReadDir(in.cache); len(left) != 1 {
		t.Errorf("the cache holds %v", left)
	}
}

func TestOldPackageIsUpdated(t *testing.T) {
	in := bareInstaller(t, "ID=debian\n", http.NotFound)
	log, old := fakeApt(t, in.root), write(t, in.root+"/bin/chromium", versioned(145))
	if path, err := in.install(t.Context()); path != old || !strings.HasPrefix(log(), "update -q\ninstall ") {
		t.Errorf("got %q, %v, after %q", path, err, log())
	}
}

func TestOldBrowsersGiveWayToADownload(t *testing.T) {
	in := bareInstaller(t, "ID=debian\n", archive(entry{workingChrome.name, 0o755, versioned(146)}))
	var out strings.Builder
	in.Out = &out
	write(t, in.root+"/bin/apt-get", "#!/bin/sh\n") // It has nothing newer.
	write(t, in.root+"/bin/chromium", versioned(145))
	cached := write(t, in.cache+"/"+workingChrome.name, versioned(140))
	path, err := in.install(t.Context())
	if found, _ := in.find(false); path != cached || found != cached || !strings.Contains(out.String(), "version 145") {
		t.Errorf("installed %q, found %q: %v\n%s", path, found, err, &out)
	}
}

func TestInstallRefusesAnOldNamedBrowser(t *testing.T) {
	t.Setenv(browserVariable, write(t, t.TempDir()+"/chrome", versioned(145)))
	_, err := Install(t.Context(), InstallOptions{})
	wantError(t, err, "too old", "unset "+browserVariable)
}

func TestWindowsDownloadSetsUpTheSandbox(t *testing.T) {
	for code, warns := range map[string]bool{"78": false, "79": true} {
		in := bareInstaller(t, "", archive(entry{"chrome-win64/chrome.exe", 0o755, ""}, entry{
			"chrome-win64/setup.exe", 0o755, "#!/bin/sh\n: >\"${1#--configure-browser-in-directory=}/configured\"; exit " + code,
		}))
		var out strings.Builder
		in.os, in.Out = "windows", &out
		path, err := in.install(t.Context())
		if _, statErr := os.Stat(filepath.Join(filepath.Dir(path), "configured")); err != nil || statErr != nil || strings.Contains(out.String(), "warning") != warns {
			t.Errorf("exit %s: %v, %v\n%s", code, err, statErr, &out)
		}
	}
}

func TestFailedDownloadLeavesNothing(t *testing.T) {
	const stalled = "nothing arrived"
	for want, download := range map[string]http.HandlerFunc{
		"status 404":                    http.NotFound,
		"not a valid zip":               titled("sign in to the network"),
		"in the archive does not exist": archive(entry{"readme", 0o644, ""}),
		`"../../x": it leads outside`:   archive(workingChrome, entry{"../../x", 0o644, ""}),
		`"up": it leads outside`:        archive(workingChrome, entry{"up", fs.ModeSymlink, "../.."}),
		`"up/x"`:                        archive(workingChrome, entry{"up", fs.ModeSymlink, "../.."}, entry{"up/x", 0o644, ""}),
		"A system library":              archive(entry{workingChrome.name, 0o755, "#!/bin/sh\necho error while loading shared libraries; exit 127"}),
		"unexpected EOF":                func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "100") },
		stalled: func(w http.ResponseWriter, r *http.Request) {
			_, _ = w.Write(make([]byte, 1<<16))
			<-r.Context().Done()
		},
	} {
		in := bareInstaller(t, "ID=other\n", download)
		if want == stalled {
			in.stall = 100 * time.Millisecond
		}
		_, err := in.install(t.Context())
		wantError(t, err, want)
		if left, _ := os.ReadDir(in.cache); len(left) != 0 {
			t.Errorf("%s: the cache holds %v", want, left)
		}
	}
}
