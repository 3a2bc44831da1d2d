package runner

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// maxInlineMiB bounds a file whose content has to travel in a command.
const maxInlineMiB = 32

// upload sends paths if all the files have one, and otherwise all their contents.
func (s *stepRun) upload(ctx context.Context) (any, *failure) {
	key := s.args.forUpload().Files
	given := key.value
	inline := slices.ContainsFunc(given, func(file any) bool {
		_, isPath := file.(string)
		return !isPath
	})
	files := make([]any, len(given))
	for i, file := range given {
		if !inline {
			files[i] = s.fileOnDisk(jsonvalue.Text(file))
			continue
		}
		described, err := inlineFile(file)
		if err != nil {
			return nil, failureOf(err).at(key.name, fmt.Sprint(i))
		}
		files[i] = described
	}
	args := s.args.without()
	args[key.name] = files
	return s.perform(ctx, s.action(args))
}

// fileOnDisk adds the content where a step may look for it in a request, whose body the browser reports without it.
func (s *stepRun) fileOnDisk(path string) map[string]any {
	file := map[string]any{"path": path, "name": filepath.Base(path)}
	if info, err := os.Stat(path); err == nil {
		file["size"] = info.Size()
	}
	if s.player.watch.requests {
		// Without the content, a check that depends on it fails.
		if content, err := readBounded(path); err == nil {
			file["base64"] = content
		}
	}
	return file
}

func inlineFile(file any) (map[string]any, error) {
	fields, _ := file.(map[string]any)
	given := keys(fields)
	name, content := given.text("name"), []byte(given.text("content"))
	var err error
	if path, ok := file.(string); ok {
		name = filepath.Base(path)
		content, err = readBounded(path)
	} else if given.has("base64") {
		// YAML block scalars wrap lines, and padding is often left out.
		encoded := strings.TrimRight(strings.Join(strings.Fields(given.text("base64")), ""), "=")
		if content, err = base64.RawStdEncoding.DecodeString(encoded); err != nil {
			err = fmt.Errorf("the base64 of %s is not valid: %w", jsonvalue.Literal(name), err)
		}
	}
	bare, _, _ := strings.Cut(fileio.MediaType(name), ";")
	return map[string]any{
		"name": name, "mime": cmp.Or(given.text("mime"), bare), "base64": base64.StdEncoding.EncodeToString(content),
	}, err
}

func readBounded(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxInlineMiB<<20 {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, maxInlineMiB)
	}
	return os.ReadFile(path)
}
