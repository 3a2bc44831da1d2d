package dsl

// A page and a locator get their finders from these, and not by embedding, which would panic on one that was never assigned.

func (p *Page) scope() *finder {
	if p == nil {
		return &finder{err: errNoPage}
	}
	return &p.finder
}

func (l *Locator) scope() *finder { return &l.orBroken().finder }

func (l *Locator) orBroken() *Locator {
	if l == nil {
		return newLocator(nil, nil, nil, errNilLocator)
	}
	return l
}

// Role finds by ARIA role and, if one is given, by accessible name.
func (p *Page) Role(role string, name ...string) *Locator { return p.scope().Role(role, name...) }

// Label finds a control by its label, or anything by aria-label or aria-labelledby.
func (p *Page) Label(text string) *Locator { return p.scope().Label(text) }

// Placeholder finds a control by its placeholder.
func (p *Page) Placeholder(text string) *Locator { return p.scope().Placeholder(text) }

// Text finds the smallest element that shows a text.
func (p *Page) Text(text string) *Locator { return p.scope().Text(text) }

// TestID finds by data-testid, or by the attribute that [TestIDAttribute] names.
func (p *Page) TestID(id string) *Locator { return p.scope().TestID(id) }

// Alt finds by the alt attribute.
func (p *Page) Alt(text string) *Locator { return p.scope().Alt(text) }

// Title finds by the title attribute.
func (p *Page) Title(text string) *Locator { return p.scope().Title(text) }

// CSS finds by a selector. A descendant combinator crosses shadow roots.
func (p *Page) CSS(selector string) *Locator { return p.scope().CSS(selector) }

// XPath finds by an XPath expression.
func (p *Page) XPath(path string) *Locator { return p.scope().XPath(path) }

// Use finds by the name of a locator in the defaults of the [Project].
func (p *Page) Use(name string) *Locator { return p.scope().Use(name) }

// BID finds the element that has this number in the latest [Page.Snapshot].
func (p *Page) BID(number int) *Locator { return p.scope().BID(number) }

// Find looks here for a locator that belongs to no page, such as one from [Role].
func (p *Page) Find(l *Locator) *Locator { return p.scope().Find(l) }

// Role is [Page.Role] inside the matches.
func (l *Locator) Role(role string, name ...string) *Locator { return l.scope().Role(role, name...) }

// Label is [Page.Label] inside the matches.
func (l *Locator) Label(text string) *Locator { return l.scope().Label(text) }

// Placeholder is [Page.Placeholder] inside the matches.
func (l *Locator) Placeholder(text string) *Locator { return l.scope().Placeholder(text) }

// Text is [Page.Text] inside the matches.
func (l *Locator) Text(text string) *Locator { return l.scope().Text(text) }

// TestID is [Page.TestID] inside the matches.
func (l *Locator) TestID(id string) *Locator { return l.scope().TestID(id) }

// Alt is [Page.Alt] inside the matches.
func (l *Locator) Alt(text string) *Locator { return l.scope().Alt(text) }

// Title is [Page.Title] inside the matches.
func (l *Locator) Title(text string) *Locator { return l.scope().Title(text) }

// CSS is [Page.CSS] inside the matches.
func (l *Locator) CSS(selector string) *Locator { return l.scope().CSS(selector) }

// XPath is [Page.XPath] inside the matches.
func (l *Locator) XPath(path string) *Locator { return l.scope().XPath(path) }

// Use is [Page.Use] inside the matches.
func (l *Locator) Use(name string) *Locator { return l.scope().Use(name) }

// BID is [Page.BID] inside the matches.
func (l *Locator) BID(number int) *Locator { return l.scope().BID(number) }

// Find is [Page.Find] inside the matches.
func (l *Locator) Find(inner *Locator) *Locator { return l.scope().Find(inner) }
