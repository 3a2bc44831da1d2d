package runner

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image/jpeg"
	"image/png"
	"os"
)

const (
	pngURLPrefix  = "data:image/png;base64,"
	jpegURLPrefix = "data:image/jpeg;base64,"
)

// Picture is a PNG, or in a Trace a JPEG. One that has been saved stays on disk until a report asks for it,
// so a run's memory does not grow with its failures. Its text form is a data URL.
type Picture struct {
	path string
	png  []byte
}

// Visual holds the pictures of a screenshot expectation that failed. Expected is nil without a baseline,
// and Diff where the two could not be compared.
type Visual struct {
	Expected *Picture `json:"expected,omitempty"`
	Actual   *Picture `json:"actual,omitempty"`
	Diff     *Picture `json:"diff,omitempty"`
	// Baseline is the path of the file that Expected is from.
	//
	// Deprecated: It is only for flowctl itself, and may change.
	Baseline string `json:"-"`
}

// NewPicture wraps the bytes of a PNG.
func NewPicture(png []byte) *Picture { return &Picture{png: png} }

// PNG returns the picture as a PNG.
func (p *Picture) PNG() ([]byte, error) {
	content, err := p.read()
	if err != nil || !isJPEG(content) {
		return content, err
	}
	decoded, err := jpeg.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("decode picture: %w", err)
	}
	var converted bytes.Buffer
	err = png.Encode(&converted, decoded)
	return converted.Bytes(), err
}

func (p *Picture) read() ([]byte, error) {
	if p.path == "" {
		return p.png, nil
	}
	content, err := os.ReadFile(p.path)
	if err != nil {
		return nil, fmt.Errorf("read screenshot: %w", err)
	}
	return content, nil
}

func isJPEG(content []byte) bool { return bytes.HasPrefix(content, []byte("\xff\xd8")) }

// Spool moves a picture that is in memory to a new file in dir, which must outlast it.
//
// Deprecated: It is only for flowctl itself, and may change.
func (p *Picture) Spool(dir string) error {
	if p.path != "" {
		return nil
	}
	path, err := spool(dir, p.png)
	if err == nil {
		*p = Picture{path: path}
	}
	return err
}

func spool(dir string, content []byte) (path string, err error) {
	file, err := os.CreateTemp(dir, "spooled-")
	if err != nil {
		return "", err
	}
	_, err = file.Write(content)
	return file.Name(), errors.Join(err, file.Close())
}

// MarshalText returns the picture as a data URL.
func (p *Picture) MarshalText() ([]byte, error) {
	content, err := p.read()
	if err != nil {
		return nil, err
	}
	prefix := pngURLPrefix
	if isJPEG(content) {
		prefix = jpegURLPrefix
	}
	return base64.StdEncoding.AppendEncode([]byte(prefix), content), nil
}

// UnmarshalText reads a data URL.
func (p *Picture) UnmarshalText(text []byte) error {
	encoded, ok := bytes.CutPrefix(text, []byte(pngURLPrefix))
	if !ok {
		encoded, ok = bytes.CutPrefix(text, []byte(jpegURLPrefix))
	}
	if !ok {
		return errors.New("a picture must be a base64 data URL of a PNG or a JPEG")
	}
	content, err := base64.StdEncoding.AppendDecode(nil, encoded)
	if err != nil {
		return fmt.Errorf("decode picture: %w", err)
	}
	*p = Picture{png: content}
	return nil
}
