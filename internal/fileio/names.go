package fileio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// maxNameBytes keeps a file's path within Windows' limit and its name within everyone's.
const maxNameBytes = 100

// CreateNamed writes content into a folder under a name that no other file has, and returns the path.
func CreateNamed(folder, stem, extension string, content io.Reader) (string, error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	stem = SafeName(stem)
	if extension != "" {
		extension = "." + SafeName(extension)
	}
	path := filepath.Join(folder, stem+extension)
	for n := 2; ; n++ {
		if err := Create(path, content, 0o644); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
		path = filepath.Join(folder, fmt.Sprintf("%s-%d%s", stem, n, extension))
	}
}

// SafeName keeps letters, digits and underscores, and makes one dash of each run of anything else.
func SafeName(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	name := strings.Join(words, "-")
	if len(name) > maxNameBytes {
		// The end tells the files of one flow apart.
		name = strings.ToValidUTF8(name[:maxNameBytes/2], "") + "-" + strings.ToValidUTF8(name[len(name)-maxNameBytes/2:], "")
	}
	if name == "" {
		return "file"
	}
	return name
}
