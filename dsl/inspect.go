package dsl

// PageInfo is the result of [Page.Ping].
type PageInfo struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

// Ping checks that the current tab answers, and describes it.
func (p *Page) Ping() PageInfo { return decode[PageInfo](p, p.do("ping", nil, nil).value) }

// PageSnapshot is the result of [Page.Snapshot].
type PageSnapshot struct {
	PageInfo
	// Elements has a line for each visible interactive element, such as "[3] <button #save> Save". The number is for BID.
	Elements string `json:"elements"`
	Text     string `json:"text"`
}

// Snapshot lists what a user can see and operate. [Param] sets max and text_max.
func (p *Page) Snapshot(options ...Option) PageSnapshot {
	return decode[PageSnapshot](p, p.do("snapshot", nil, options).value)
}

// DOM outlines the element that a CSS selector finds, a line for each node. [Param] sets depth, redact and the rest.
func (p *Page) DOM(selector string, options ...Option) string {
	return decode[struct{ Content string }](p, p.do("dom", keys{"selector": selector}, options).value).Content
}

// Watch starts recording for Netlog and Plog, which other pages do not pay for. Call it before Nav.
func (p *Page) Watch() {
	p.send("watch", nil)
	p.watched.Store(true)
}

// recorded refuses an unwatched page, whose empty log would pass for a clean one.
func (p *Page) recorded(action string, options []Option) any {
	if p != nil && !p.watched.Load() {
		p.failf("%s: nothing has been recorded; call Watch before Nav", calledMethod())
	}
	return p.do(action, nil, options).value
}

// NetlogItem is an API call that a page made.
type NetlogItem struct {
	ID     int    `json:"id"`
	Method string `json:"method"`
	URL    string `json:"url"`
	// Status is 0 while there is no response.
	Status int    `json:"status"`
	Error  string `json:"error"`
}

// Netlog returns the latest 50 API calls since the page loaded. It needs [Page.Watch]. [Param] sets q and limit.
func (p *Page) Netlog(options ...Option) []NetlogItem {
	return decode[struct{ Items []NetlogItem }](p, p.recorded("netlog", options)).Items
}

// PlogItem is a console line or an error of a page.
type PlogItem struct {
	// Kind is "console", "exception", "rejection", "resource" or "csp".
	Kind  string `json:"kind"`
	Level string `json:"level"`
	Text  string `json:"text"`
}

// Plog returns the latest 50 console lines and errors since the page loaded. It needs [Page.Watch].
// [Param] sets kinds, levels, q, limit and the rest.
func (p *Page) Plog(options ...Option) []PlogItem {
	return decode[struct{ Items []PlogItem }](p, p.recorded("plog", options)).Items
}
