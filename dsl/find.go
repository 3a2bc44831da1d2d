package dsl

import "slices"

// finder starts locators: on a page, in a frame, inside another locator's matches, or nowhere yet.
type finder struct {
	page *Page
	// frames leads from the page to the document to look in.
	frames []any
	// parent is what to look inside.
	parent keys
	err    error
}

func (f *finder) by(key string, value any) *Locator {
	return f.locator(keys{key: value})
}

func (f *finder) locator(own keys) *Locator {
	if f.parent != nil {
		own = inside(own, f.parent)
	}
	return newLocator(f.page, f.frames, own, f.err)
}

// Role finds by ARIA role and, if one is given, by accessible name.
func (f *finder) Role(role string, name ...string) *Locator {
	l := f.by("role", role)
	for _, text := range name {
		l = l.with("name", text)
	}
	return l
}

// Label finds a control by its label, or anything by aria-label or aria-labelledby.
func (f *finder) Label(text string) *Locator { return f.by("label", text) }

// Placeholder finds a control by its placeholder.
func (f *finder) Placeholder(text string) *Locator { return f.by("placeholder", text) }

// Text finds the smallest element that shows a text.
func (f *finder) Text(text string) *Locator { return f.by("text", text) }

// TestID finds by data-testid, or by the attribute that [TestIDAttribute] names.
func (f *finder) TestID(id string) *Locator { return f.by("testid", id) }

// Alt finds by the alt attribute.
func (f *finder) Alt(text string) *Locator { return f.by("alt", text) }

// Title finds by the title attribute.
func (f *finder) Title(text string) *Locator { return f.by("title", text) }

// CSS finds by a selector. A descendant combinator crosses shadow roots.
func (f *finder) CSS(selector string) *Locator { return f.by("selector", selector) }

// XPath finds by an XPath expression.
func (f *finder) XPath(path string) *Locator { return f.by("xpath", path) }

// Use finds by the name of a locator in the defaults of the [Project].
func (f *finder) Use(name string) *Locator { return f.by("use", name) }

// BID finds the element that has this number in the latest [Page.Snapshot].
func (f *finder) BID(number int) *Locator { return f.by("bid", number) }

// Find looks here for a locator that belongs to no page, such as one from [Role].
func (f *finder) Find(l *Locator) *Locator {
	switch {
	case l == nil:
		return newLocator(f.page, f.frames, nil, errNilLocator)
	case l.err != nil:
		return newLocator(f.page, f.frames, nil, l.err)
	case l.page != nil:
		return newLocator(f.page, f.frames, nil, errBound)
	case len(l.frames) == 0:
		return f.locator(l.parent)
	}
	// It is the outermost frame that lies here.
	frames := slices.Concat(f.locator(l.frames[0].(keys)).Frame().frames, l.frames[1:])
	return newLocator(f.page, frames, l.parent, f.err)
}

// Frame is the document of an iframe, of any origin. [Locator.Frame] returns one.
type Frame struct{ finder }

// Eval is [Page.Eval] in the frame.
func (f *Frame) Eval(code string, result any, options ...Option) {
	if f == nil || f.page == nil {
		failIn(nil, errUnbound.Error())
	}
	f.page.ok(f.err)
	f.page.eval(keys{"code": code, "frame": f.frames}, result, options)
}

// Role is [Page.Role] on no page, for Has, HasNot, And, Within, Find and other calls that take a locator.
func Role(role string, name ...string) *Locator { return new(finder).Role(role, name...) }

// ByLabel is [Page.Label] on no page. Ginkgo owns the name Label.
func ByLabel(text string) *Locator { return new(finder).Label(text) }

// Placeholder is [Page.Placeholder] on no page.
func Placeholder(text string) *Locator { return new(finder).Placeholder(text) }

// Text is [Page.Text] on no page.
func Text(text string) *Locator { return new(finder).Text(text) }

// TestID is [Page.TestID] on no page.
func TestID(id string) *Locator { return new(finder).TestID(id) }

// Alt is [Page.Alt] on no page.
func Alt(text string) *Locator { return new(finder).Alt(text) }

// Title is [Page.Title] on no page.
func Title(text string) *Locator { return new(finder).Title(text) }

// CSS is [Page.CSS] on no page.
func CSS(selector string) *Locator { return new(finder).CSS(selector) }

// XPath is [Page.XPath] on no page.
func XPath(path string) *Locator { return new(finder).XPath(path) }
