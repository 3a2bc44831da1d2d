package runner

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/flowctl/flowctl/internal/fileio"
)

// Blob is a large part of a Trace. It is kept in gzip, on disk if the run has a folder. Its text form is that gzip in base64.
type Blob struct {
	path   string
	packed []byte
}

// hashOf names some content.
func hashOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:16])
}

// saveBlob writes equal content once. It falls back on memory.
func (a artifacts) saveBlob(content []byte) *Blob {
	path := filepath.Join(string(a), hashOf(content)+".gz")
	if _, err := os.Stat(path); a != "" && !errors.Is(err, fs.ErrNotExist) {
		return &Blob{path: path}
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(content) // A buffer takes all.
	_ = packer.Close()
	write := func(w io.Writer) error {
		_, err := w.Write(packed.Bytes())
		return err
	}
	if a != "" && fileio.Replace(path, write) == nil {
		return &Blob{path: path}
	}
	return &Blob{packed: packed.Bytes()}
}

// Gzip returns the content, still compressed.
func (b *Blob) Gzip() ([]byte, error) {
	if b.path == "" {
		return b.packed, nil
	}
	packed, err := os.ReadFile(b.path)
	if err != nil {
		return nil, fmt.Errorf("read trace: %w", err)
	}
	return packed, nil
}

// Spool is as for a Picture.
//
// Deprecated: It is only for flowctl itself, and may change.
func (b *Blob) Spool(dir string) error {
	if b.path != "" {
		return nil
	}
	path, err := spool(dir, b.packed)
	if err == nil {
		*b = Blob{path: path}
	}
	return err
}

// MarshalText returns the gzip in base64.
func (b *Blob) MarshalText() ([]byte, error) {
	packed, err := b.Gzip()
	return base64.StdEncoding.AppendEncode(nil, packed), err
}

// UnmarshalText reads what MarshalText wrote.
func (b *Blob) UnmarshalText(text []byte) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return fmt.Errorf("decode trace: %w", err)
	}
	*b = Blob{packed: packed}
	return nil
}
