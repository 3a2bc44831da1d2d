package chrome

import (
	"slices"
	"strings"
	"testing"
)

func TestUserFeatureListsMergeWithOurs(t *testing.T) {
	args := commandLine(Options{Args: []string{"--disable-features=A", "--enable-features=Translate:x/1", "--disable-features=B", "--lang=de"}}, "p", machine{})
	lists := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !strings.HasPrefix(arg, "--disable-features=") })
	if len(lists) != 1 || !slices.Contains(args, "--lang=de") || !slices.Contains(args, "--enable-features=Translate:x/1") {
		t.Fatalf("got %q", args)
	}
	disabled := listValues(lists, "--disable-features")
	for feature, want := range map[string]bool{"A": true, "B": true, "PaintHolding": true, "Translate": false} {
		if slices.Contains(disabled, feature) != want {
			t.Errorf("%s disabled: want %v in %q", feature, want, disabled)
		}
	}
}

func TestFlagsThatDependOnTheSetting(t *testing.T) {
	for flag, pair := range map[string][2][]string{
		"--no-sandbox":                {commandLine(Options{}, "p", machine{isRoot: true}), commandLine(Options{}, "p", machine{})},
		"--disable-dev-shm-usage":     {commandLine(Options{}, "p", machine{smallSharedMemory: true}), commandLine(Options{}, "p", machine{})},
		"--ignore-certificate-errors": {commandLine(Options{IgnoreHTTPSErrors: true}, "p", machine{}), commandLine(Options{}, "p", machine{})},
		"--headless":                  {commandLine(Options{}, "p", machine{}), commandLine(Options{Headed: true}, "p", machine{})},
	} {
		if !slices.Contains(pair[0], flag) || slices.Contains(pair[1], flag) {
			t.Errorf("%s must be in the first only:\n%q", flag, pair)
		}
	}
}

func TestEachSystemGetsItsOwnFlags(t *testing.T) {
	for name, owner := range map[string]string{
		"--do-not-de-elevate": "windows", "--edge-skip-compat-layer-relaunch": "windows", "--disable-stack-profiler": "windows",
		"TcpPortRandomizationWin": "windows", "MacAppCodeSignClone": "darwin", "--enable-features=NetworkServiceInProcess2": "linux",
		"--disable-edgeupdater": "all", "msForceBrowserSignIn": "all",
	} {
		for _, system := range []string{"linux", "darwin", "windows"} {
			args := commandLine(Options{Args: []string{"--disable-features=Mine"}}, "p", machine{os: system})
			if has := slices.Contains(append(args, listValues(args, "--disable-features")...), name); has != (owner == system || owner == "all") {
				t.Errorf("%s has %s: %v", system, name, has)
			}
		}
	}
}

func TestStartRefusesBadOptions(t *testing.T) {
	for want, opts := range map[string]Options{
		"is not a flag":         {Args: []string{"lang=de"}},
		"fresh profile":         {Args: []string{"--user-data-dir=mine"}},
		"http://host:port":      {Proxy: "ftp://127.0.0.1:1"},
		"user name or password": {Proxy: "http://me:hunter2@127.0.0.1:1"},
	} {
		_, err := Start(t.Context(), opts)
		wantError(t, err, want)
		if err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the password shows in: %v", err)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("want %q in: %v", part, err)
		}
	}
}
