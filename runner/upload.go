package runner

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// maxInlineMiB bounds a file whose content has to travel in a command or a request.
const maxInlineMiB = 32

// upload sends paths if all the files have one, and otherwise all their contents.
func (s *stepRun) upload(ctx context.Context) (any, *failure) {
	key := s.args.forUpload().Files
	describe := s.onDisk
	if slices.ContainsFunc(key.value, func(file any) bool {
		_, isPath := file.(string)
		return !isPath
	}) {
		describe = inlineFile
	}
	files := make([]any, len(key.value))
	for i, file := range key.value {
		var err error
		if files[i], err = describe(file); err != nil {
			return nil, failureOf(err).at(key.name, strconv.Itoa(i))
		}
	}
	args := s.args.without()
	args[key.name] = files
	return s.perform(ctx, s.action(args))
}

// onDisk describes a file, or a folder with all that it holds.
func (s *stepRun) onDisk(given any) (map[string]any, error) {
	path := jsonvalue.Text(given)
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	room := int64(maxInlineMiB << 20)
	// The content goes along where a step may look for it in a request, whose body the browser reports without it.
	describe := func(path, name string, size int64) map[string]any {
		file := map[string]any{"name": name, "size": size}
		if s.player.watch.requests && size <= room {
			room -= size
			// Without the content, a check that depends on it fails.
			if content, err := readBounded(path); err == nil {
				file["base64"] = content
			}
		}
		return file
	}
	if !info.IsDir() {
		return jsonvalue.Merged(describe(path, info.Name(), info.Size()), map[string]any{"path": path}), nil
	}
	inside, err := fileio.FilesIn(path, func(path string) error {
		_, err := s.step.Readable(path)
		return err
	})
	if err == nil && len(inside) == 0 {
		err = errors.New("it holds no files")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot upload the folder %s: %w", s.asWritten(path), err)
	}
	var held []any
	for _, file := range inside {
		held = append(held, describe(filepath.Join(path, file.Name), info.Name()+"/"+file.Name, file.Size))
	}
	return map[string]any{"path": path, "name": info.Name(), "holds": held}, nil
}

func inlineFile(given any) (map[string]any, error) {
	fields, inPlace := given.(map[string]any)
	if !inPlace {
		fields = keys{"file": given}
		if info, err := os.Stat(jsonvalue.Text(given)); err == nil && info.IsDir() {
			return nil, errors.New("a folder cannot go with files that are written in place")
		}
	}
	file, err := loadFile(fields)
	return map[string]any{"name": file.name, "mime": file.mime, "base64": base64.StdEncoding.EncodeToString(file.content)}, err
}

type loadedFile struct {
	name, mime string
	content    []byte
}

// loadFile takes the content from file, base64 or content, and fills in name and mime.
func loadFile(given keys) (file loadedFile, err error) {
	file.name, file.content = given.text("name"), []byte(given.text("content"))
	if given.has("file") {
		file.name = cmp.Or(file.name, filepath.Base(given.text("file")))
		file.content, err = readBounded(given.text("file"))
	} else if given.has("base64") {
		// YAML block scalars wrap lines, and padding is often left out.
		encoded := strings.TrimRight(strings.Join(strings.Fields(given.text("base64")), ""), "=")
		if file.content, err = base64.RawStdEncoding.DecodeString(encoded); err != nil {
			err = fmt.Errorf("the base64 of %s is not valid: %w", jsonvalue.Literal(file.name), err)
		}
	}
	bare, _, _ := strings.Cut(fileio.MediaType(file.name), ";")
	file.mime = cmp.Or(given.text("mime"), bare)
	return file, err
}

func readBounded(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxInlineMiB<<20 {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, maxInlineMiB)
	}
	return os.ReadFile(path)
}
