package runner

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"strings"
)

const pngURLPrefix = "data:image/png;base64,"

// Picture is a PNG. One that has been saved stays on disk until a report asks for it,
// so a run's memory does not grow with its failures. Its text form is a data URL.
type Picture struct {
	path string
	png  []byte
}

// NewPicture wraps the bytes of a PNG.
func NewPicture(png []byte) *Picture { return &Picture{png: png} }

// PNG returns the picture's bytes.
func (p *Picture) PNG() ([]byte, error) {
	if p.path == "" {
		return p.png, nil
	}
	png, err := os.ReadFile(p.path)
	if err != nil {
		return nil, fmt.Errorf("read screenshot: %w", err)
	}
	return png, nil
}

// MarshalText returns the picture as a data URL.
func (p *Picture) MarshalText() ([]byte, error) {
	png, err := p.PNG()
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.AppendEncode([]byte(pngURLPrefix), png), nil
}

// UnmarshalText reads a data URL.
func (p *Picture) UnmarshalText(text []byte) error {
	encoded, ok := strings.CutPrefix(string(text), pngURLPrefix)
	if !ok {
		return errors.New("a picture must be a base64 data URL of a PNG")
	}
	png, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return fmt.Errorf("decode picture: %w", err)
	}
	*p = Picture{png: png}
	return nil
}
