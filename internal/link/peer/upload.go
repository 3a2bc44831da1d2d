package peer

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/jsonvalue"
)

const maxUploadMiB = 32

// withContents puts the contents of an upload's files in place of their paths, which the host may have no right to read.
func withContents(args map[string]any) (map[string]any, error) {
	given, _ := args["files"].([]any)
	files := make([]any, len(given))
	for i, file := range given {
		fields, _ := file.(map[string]any)
		path, byPath := fields["path"].(string)
		if files[i] = file; !byPath {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return nil, fmt.Errorf("%s is a folder, which cannot be uploaded to a page of a shared broker", path)
		} else if err == nil && info.Size() > maxUploadMiB<<20 {
			return nil, fmt.Errorf("%s is larger than the limit of %d MiB for a page of a shared broker", path, maxUploadMiB)
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		kind, _, _ := strings.Cut(fileio.MediaType(path), ";")
		files[i] = map[string]any{"name": filepath.Base(path), "mime": kind, "base64": base64.StdEncoding.EncodeToString(content)}
	}
	return jsonvalue.Merged(args, map[string]any{"files": files}), nil
}
