package runner

import (
	"bytes"
	"io"
	"slices"

	"github.com/flowctl/flowctl/internal/fileio"
)

// artifacts is the folder of one run's files. It is empty when the run keeps none.
type artifacts string

// save writes content under a name that no other file has, and returns the path.
func (a artifacts) save(stem, extension string, content io.Reader) (string, error) {
	return fileio.CreateNamed(string(a), stem, extension, content)
}

// savePicture falls back on memory, so that a full disk does not cost the report its picture.
func (a artifacts) savePicture(stem string, content []byte) (*Picture, error) {
	if a == "" {
		return NewPicture(content), nil
	}
	extension := "png"
	if isJPEG(content) {
		extension = "jpg"
	}
	path, err := a.save(stem, extension, bytes.NewReader(content))
	if err != nil {
		return NewPicture(content), err
	}
	return &Picture{path: path}, nil
}

// attachPicture saves a picture, and gives its path an index among the step's attachments. what names it in a warning.
func (s *stepRun) attachPicture(what, label string, png []byte, index int) *Picture {
	picture, err := s.scope.artifacts.savePicture(s.fileStem(label), png)
	if err != nil {
		s.record.warn(what + " was not saved: " + err.Error())
	}
	if picture.path != "" {
		s.record.Attachments = slices.Insert(s.record.Attachments, index, picture.path)
	}
	return picture
}

// attachVisual keeps the pictures of a failed screenshot expectation, any of which may be nil.
func (s *stepRun) attachVisual(expected, actual, diff []byte) *Visual {
	keep := func(label string, png []byte) *Picture {
		if png == nil {
			return nil
		}
		return s.attachPicture("an attachment", label, png, len(s.record.Attachments))
	}
	return &Visual{Expected: keep("expected", expected), Actual: keep("actual", actual), Diff: keep("diff", diff)}
}
