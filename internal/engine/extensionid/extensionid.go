// Package extensionid knows the ids that Chrome gives to flowctl's extension.
//
// A person's own copy has no key in its manifest, so its id follows from its folder. It must stay so:
// Chrome keeps an extension's settings under its id.
package extensionid

import (
	"crypto/sha256"
	"encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"unicode/utf16"
)

// Managed is the id in a browser that flowctl starts. It follows from the key in the manifest.
const Managed = "hhjgbcbimdacolemfhjbdnpajpppdfli"

// Set is the ids that a function accepts. A nil one has every id.
type Set func(id string) bool

func (s Set) Has(id string) bool { return s == nil || s(id) }

var form = regexp.MustCompile(`^[a-p]{32}$`)

// Valid reports whether text has the form of an id.
func Valid(text string) bool { return form.MatchString(text) }

// Register notes, for this user's brokers, that a folder holds flowctl's extension.
func Register(dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return err
	}
	note, err := noteOf(ofFolder(dir))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(note), 0o700); err != nil {
		return err
	}
	return os.WriteFile(note, []byte(dir+"\n"), 0o600)
}

// IsRegistered reports whether an id is that of a folder that was registered.
func IsRegistered(id string) bool {
	note, err := noteOf(id)
	if err != nil || !Valid(id) {
		return false
	}
	_, err = os.Stat(note)
	return err == nil
}

func noteOf(id string) (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "flowctl", "extensions", id), err
}

// ofFolder hashes a real path as Chrome does, and writes the first 32 hex digits as a to p.
func ofFolder(dir string) string {
	path := []byte(dir)
	if runtime.GOOS == "windows" {
		path = nil
		for _, unit := range utf16.Encode([]rune(strings.ToUpper(dir[:1]) + dir[1:])) {
			path = binary.LittleEndian.AppendUint16(path, unit)
		}
	}
	sum := sha256.Sum256(path)
	var id []byte
	for _, b := range sum[:16] {
		id = append(id, 'a'+b>>4, 'a'+b&0xf)
	}
	return string(id)
}
