package dsl

import (
	"encoding/base64"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// do runs an action on the locator's match.
func (l *Locator) do(action string, args keys, options []Option) outcome {
	if !l.isUsable() {
		return outcome{}
	}
	return l.page.do(action, jsonvalue.Merged(keys{"target": l.spelled()}, args), options)
}

// Click clicks once the element is still and receives the pointer. See [MouseButton], [Clicks], [Modifiers] and [Position].
func (l *Locator) Click(options ...Option) { l.do("click", nil, options) }

// Type replaces what a field holds. See [Append] and [KeyByKey].
func (l *Locator) Type(text string, options ...Option) { l.do("type", keys{"text": text}, options) }

// Press focuses the element and presses a key, such as "Enter" or "ControlOrMeta+A".
func (l *Locator) Press(key string, options ...Option) { l.do("press", keys{"key": key}, options) }

// Select chooses an option by its value, or else by its label.
func (l *Locator) Select(value string, options ...Option) {
	l.do("select", keys{"value": value}, options)
}

// SelectAll chooses exactly these options of a multiple select.
func (l *Locator) SelectAll(values []string, options ...Option) {
	l.do("select", keys{"value": append([]string{}, values...)}, options)
}

// SelectIndex chooses an option by its place, from 0.
func (l *Locator) SelectIndex(index int, options ...Option) {
	l.do("select", keys{"index": index}, options)
}

// SelectIndexes is SelectAll by places.
func (l *Locator) SelectIndexes(indexes []int, options ...Option) {
	l.do("select", keys{"index": append([]int{}, indexes...)}, options)
}

// Check ticks a checkbox or a radio button, unless it is ticked.
func (l *Locator) Check(options ...Option) { l.do("check", nil, options) }

// Uncheck clears a checkbox, unless it is clear.
func (l *Locator) Uncheck(options ...Option) { l.do("check", keys{"checked": false}, options) }

// Hover moves the pointer onto the element.
func (l *Locator) Hover(options ...Option) { l.do("hover", nil, options) }

// Tap touches the element.
func (l *Locator) Tap(options ...Option) { l.do("tap", nil, options) }

// Focus gives the element the focus.
func (l *Locator) Focus(options ...Option) { l.do("focus", nil, options) }

// Blur takes the focus from the element.
func (l *Locator) Blur(options ...Option) { l.do("blur", nil, options) }

// Highlight outlines the element for two seconds, without waiting.
func (l *Locator) Highlight(options ...Option) { l.do("highlight", nil, options) }

// Mouse is [Page.Mouse] with a [Position] that counts from the element's corner.
func (l *Locator) Mouse(op string, options ...Option) { l.do("mouse", keys{"op": op}, options) }

// Drag drops the element on another. With [ToPosition], to may be nil.
func (l *Locator) Drag(to *Locator, options ...Option) {
	args := keys{}
	if l.isUsable() && to != nil {
		args["to"] = l.second(to)
	}
	l.do("drag", args, options)
}

func (f *finder) second(other *Locator) keys {
	spelled, err := f.resolve(other)
	f.page.ok(err)
	return spelled
}

// Scroll brings the element into view or, with [Delta], scrolls its content.
func (l *Locator) Scroll(options ...Option) { l.do("scroll", nil, options) }

// ScrollUntil scrolls the element's content until another element is in view.
func (l *Locator) ScrollUntil(sought *Locator, options ...Option) {
	if l.isUsable() {
		l.do("scroll", keys{"until": l.second(sought)}, options)
	}
}

// Upload gives files to a file input, or to whatever opens a file chooser. A folder input takes one folder.
func (l *Locator) Upload(paths ...string) {
	l.do("upload", keys{"files": append([]string{}, paths...)}, nil)
}

// File is an upload that is not on disk.
type File struct {
	Name string
	// MIME is optional.
	MIME    string
	Content []byte
}

// UploadFiles is Upload for content in memory.
func (l *Locator) UploadFiles(files ...File) { l.do("upload", keys{"files": spellFiles(files)}, nil) }

func spellFiles(files []File) []any {
	list := []any{}
	for _, file := range files {
		spelled := withoutZeros(keys{"name": file.Name, "mime": file.MIME})
		spelled["base64"] = base64.StdEncoding.EncodeToString(file.Content)
		list = append(list, spelled)
	}
	return list
}

// Read returns the element's text, or a control's value.
func (l *Locator) Read(options ...Option) string {
	return decode[string](l.owner(), l.do("read", nil, options).value)
}

// ReadAll is Read for every match. It waits for one, and returns none if none comes.
func (l *Locator) ReadAll(options ...Option) []string {
	return decode[[]string](l.owner(), l.do("read", keys{"all": true}, options).value)
}

// ReadAttr returns an attribute's value, or "" if the element does not have it.
func (l *Locator) ReadAttr(name string, options ...Option) string {
	return decode[string](l.owner(), l.do("read", keys{"attr": name}, options).value)
}

// Screenshot attaches a picture of the element to the report, and returns its path.
func (l *Locator) Screenshot(tag string, options ...Option) string {
	return decode[string](l.owner(), l.do("screenshot", withoutZeros(keys{"tag": tag}), options).value)
}
