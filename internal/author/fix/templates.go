package fix

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// Templates fills in the empty aria templates of one run. Its zero value is ready, and it is safe for concurrent use.
type Templates struct {
	mu    sync.Mutex
	files map[string]*templateFile
}

// templateFile keeps the content that the run loaded, since the run's places are in that.
type templateFile struct {
	loaded, saved []byte
	filled        map[place]string
}

type place struct{ line, col int }

// Fill writes a template for the key at a place, and returns the one that stands there now: the first that it was given.
func (t *Templates) Fill(key diag.Position, template string) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	path, err := filepath.Abs(key.File)
	if err != nil {
		return "", err
	}
	path = fileio.RealPath(path)
	file := t.files[path]
	if file == nil {
		data, err := fileio.ReadSource(path)
		if err != nil {
			return "", fileio.Cause(err)
		}
		file = &templateFile{loaded: data, saved: data, filled: map[place]string{}}
	}
	at := place{key.Line, key.Col}
	if first, done := file.filled[at]; done {
		return first, nil
	}
	filled, data := maps.Clone(file.filled), file.loaded
	filled[at] = template
	// From the last up, so that each place is still where it was.
	for _, each := range slices.SortedFunc(maps.Keys(filled), func(a, b place) int { return cmp.Or(b.line-a.line, b.col-a.col) }) {
		if data, err = fillEmpty(data, each, filled[each]); err != nil {
			return "", err
		}
	}
	draft := Draft{Sources: map[string][]byte{path: data}, originals: map[string][]byte{path: file.saved}}
	if err := draft.Save(); err != nil {
		return "", err
	}
	if t.files == nil {
		t.files = map[string]*templateFile{}
	}
	t.files[path] = &templateFile{loaded: file.loaded, saved: data, filled: filled}
	return template, nil
}

var blockHeader = regexp.MustCompile(`^[|>][+-]?`)

// fillEmpty writes a block scalar where one can stand, and otherwise quoted text.
func fillEmpty(data []byte, at place, template string) ([]byte, error) {
	documents, problems := yamldoc.Parse("", "", data)
	if problems.HasErrors() {
		return nil, errEdited
	}
	key, old, err := entryAt(documents, at.line, at.col, true)
	if err != nil {
		return nil, err
	}
	if key.Text != "aria" || old.Kind != yamldoc.String || strings.TrimSpace(old.Text) != "" {
		return nil, errEdited
	}
	text := decode(data)
	start, written := spelling(text, old)
	if written = cmp.Or(written, blockHeader.FindString(text[start:])); written == "" {
		return nil, errLayout
	}
	end := len(text)
	if bounds := lineEnd.FindStringIndex(text[start:]); bounds != nil {
		end = start + bounds[0]
	}
	comment := text[start+len(written) : end]
	newline := cmp.Or(strings.TrimSuffix(lineEnd.FindString(text), "\ufeff"), "\n") + strings.Repeat(" ", key.Col+1)
	block := "|" + comment + newline + strings.ReplaceAll(strings.TrimSuffix(template, "\n"), "\n", newline)
	for _, candidate := range []string{block, strconv.Quote(template) + comment} {
		if changed := splice(data, text, start, end, candidate); readsAs(changed, documents, old, template) {
			return changed, nil
		}
	}
	return nil, errLayout
}
