package har

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// content is a recorded body: inline, or in a file as Playwright attaches it.
type content struct {
	Size     float64 `json:"size"`
	MimeType string  `json:"mimeType"`
	Text     string  `json:"text"`
	Encoding string  `json:"encoding"`
	File     string  `json:"_file"`
}

// isDecodedText reports whether the recorder turned the body into UTF-8.
func (c content) isDecodedText() bool {
	return c.File == "" && !strings.EqualFold(c.Encoding, "base64")
}

func (c content) bytes(files *bodyFiles) ([]byte, error) {
	if c.File != "" {
		return files.read(c.File)
	}
	switch strings.ToLower(c.Encoding) {
	case "", "utf-8", "utf8":
		return []byte(c.Text), nil
	case "base64":
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(c.Text, "=\r\n"))
		if err != nil {
			return nil, errors.New("text is not valid base64")
		}
		return data, nil
	}
	return nil, fmt.Errorf("the encoding %q is unknown", c.Encoding)
}

// bodyFiles reads bodies from the archive's folder. An archive may come from
// anyone, so neither ".." nor a symbolic link leads out of the folder.
type bodyFiles struct {
	dir   string
	total int64
}

func (b *bodyFiles) read(name string) ([]byte, error) {
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("_file %q is outside the archive's folder", name)
	}
	root, err := os.OpenRoot(b.dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	info, err := root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("_file %q is not beside the archive", name)
	case err != nil:
		return nil, fmt.Errorf("_file %q cannot be read inside the archive's folder: %w", name, err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("_file %q is not a regular file", name)
	}
	if b.total += info.Size(); b.total > maxBytes {
		return nil, errors.New("the body files together are larger than the limit of 128 MiB")
	}
	return root.ReadFile(name)
}
