package chrome

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/flowctl/flowctl/internal/engine/scratch"
)

const (
	tempFolder = "tmp"

	// Chrome aborts if its socket's path passes 104 bytes (108 on Linux).
	longestParent = 103 - scratch.LongestName - len("//"+tempFolder+"/.org.chromium.Chromium.XXXXXX/SingletonSocket")
)

func newScratch(browser string) (*scratch.Folder, error) {
	parent, err := filepath.Abs(os.TempDir())
	if isSnap(browser) {
		parent, err = scratch.SnapParent("chromium")
	} else if runtime.GOOS != "windows" && len(parent) > longestParent {
		parent = "/tmp"
	}
	if err != nil {
		return nil, err
	}
	return scratch.New(parent)
}

// preferences turns off what has no flag: password and autofill bubbles, which
// take the focus, the translate offer, spelling marks, and connections or
// requests that the page did not make. It allows third-party cookies, as a normal
// window does: isolated contexts would follow Incognito and block them. A PDF is
// downloaded, as in the shell: its viewer is closed to an extension's debugger.
const preferences = `{
"credentials_enable_service": false,
"credentials_enable_autosignin": false,
"profile": {"password_manager_leak_detection": false, "cookie_controls_mode": 0},
"autofill": {"profile_enabled": false, "credit_card_enabled": false},
"translate": {"enabled": false},
"browser": {"enable_spellchecking": false},
"safebrowsing": {"enabled": false},
"search": {"suggest_enabled": false},
"alternate_error_pages": {"enabled": false},
"signin": {"allowed": false, "allowed_on_next_startup": false},
"plugins": {"always_open_pdf_externally": true},
"net": {"network_prediction_options": 2}
}`

func seedProfile(dir string) error {
	profile := filepath.Join(dir, "Default")
	if err := os.MkdirAll(profile, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(profile, "Preferences"), []byte(preferences), 0o600)
}
