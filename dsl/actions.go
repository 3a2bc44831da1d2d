package dsl

import (
	"maps"
	"reflect"
	"time"
)

// withoutZeros drops the keys that a caller left unset.
func withoutZeros(all keys) keys {
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil || reflect.ValueOf(value).IsZero() })
	return all
}

// Nav opens a URL and returns its HTTP status. A network error fails the spec; an error status does not. See [WaitUntil].
func (p *Page) Nav(url string, options ...Option) int {
	return decode[struct{ Status int }](p, p.do("nav", keys{"url": url}, options).value).Status
}

// Back goes back in the tab's history.
func (p *Page) Back(options ...Option) { p.do("back", nil, options) }

// Forward goes forward in the tab's history.
func (p *Page) Forward(options ...Option) { p.do("forward", nil, options) }

// Reload loads the page again.
func (p *Page) Reload(options ...Option) { p.do("reload", nil, options) }

// URL returns the current tab's address.
func (p *Page) URL() string {
	address, err := p.evaluate("location.href")
	p.ok(err)
	return decode[string](p, address)
}

// Type is [Locator.Type] for whatever has the focus.
func (p *Page) Type(text string, options ...Option) { p.do("type", keys{"text": text}, options) }

// Press presses a key, such as "Enter" or "Shift+Tab". See [KeyDown] and [KeyUp].
func (p *Page) Press(key string, options ...Option) { p.do("press", keys{"key": key}, options) }

// Mouse sends raw pointer input: "move", "down", "up" or "wheel". See [Position], [MouseButton] and [Delta].
func (p *Page) Mouse(op string, options ...Option) { p.do("mouse", keys{"op": op}, options) }

// Scroll scrolls the page by a [Delta].
func (p *Page) Scroll(options ...Option) { p.do("scroll", nil, options) }

// ScrollUntil scrolls the page until an element is in view, for up to 30 seconds.
func (p *Page) ScrollUntil(sought *Locator, options ...Option) {
	p.do("scroll", keys{"until": (&finder{page: p}).second(sought)}, options)
}

// Clipboard returns the clipboard's text. All the pages of a browser share it.
func (p *Page) Clipboard() string { return decode[string](p, p.do("clipboard", nil, nil).value) }

// SetClipboard writes the clipboard.
func (p *Page) SetClipboard(text string, options ...Option) {
	p.do("clipboard", keys{"text": text}, options)
}

// Eval runs an expression or statements in the page's own world; await works. Unless result
// is nil, the value is stored there as json.Unmarshal would. Pass data as [Vars] rather than inside the code.
func (p *Page) Eval(code string, result any, options ...Option) {
	p.eval(keys{"code": code}, result, options)
}

func (p *Page) eval(args keys, result any, options []Option) {
	p.store("Eval", "the code gave", result, func() any { return p.do("eval", args, options).value })
}

// store checks result before it runs a step, and then puts the step's value there. The words are for its failures.
func (p *Page) store(caller, source string, result any, step func() any) {
	target := reflect.ValueOf(result)
	if result != nil && (target.Kind() != reflect.Pointer || target.IsNil()) {
		p.failf("%s stores its result through a pointer, or takes nil; it was given a %T", caller, result)
		return
	}
	value := step()
	if result == nil {
		return
	}
	switch kind := target.Elem().Kind(); {
	case value != nil:
		p.ok(convert(value, result))
	case kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Map || kind == reflect.Slice:
		target.Elem().SetZero()
	default:
		// json.Unmarshal would leave the old value, and a misspelt property would pass for false or 0.
		p.failf("%s null or undefined, which does not fit a %s", source, target.Elem().Type())
	}
}

// InitScript runs code before the page's own scripts in every later document.
func (p *Page) InitScript(code string) { p.do("init_script", keys{"code": code}, nil) }

// InitScriptFile is InitScript for the code in a file.
func (p *Page) InitScriptFile(path string) { p.do("init_script", keys{"file": path}, nil) }

// Wait pauses. Should is nearly always the better way to wait.
func (p *Page) Wait(span time.Duration, options ...Option) {
	p.do("wait", keys{"ms": millis(span)}, options)
}

// Screenshot attaches a picture to the report, and returns its path. The tag is part of its name. See [FullPage].
func (p *Page) Screenshot(tag string, options ...Option) string {
	return decode[string](p, p.do("screenshot", withoutZeros(keys{"tag": tag}), options).value)
}

// Log writes a line to the page's console.
func (p *Page) Log(text string, options ...Option) { p.do("log", keys{"text": text}, options) }

// Clock fakes Date and the timers, and pauses them at a moment. It lasts across navigations.
func (p *Page) Clock(now time.Time) {
	p.do("clock", keys{"set": now.Format("2006-01-02T15:04:05.000Z07:00")}, nil)
}

// AdvanceClock moves the faked clock on, and fires every timer that falls due.
func (p *Page) AdvanceClock(span time.Duration, options ...Option) {
	p.do("clock", keys{"advance_ms": millis(span)}, options)
}

// Tab describes one of a page's tabs.
type Tab struct {
	ID     int    `json:"tabId"`
	Index  int    `json:"index"`
	URL    string `json:"url"`
	Title  string `json:"title"`
	Active bool   `json:"active"`
}

// TabRef picks a tab: it is a [Tab], or comes from [TabAt] or [TabWithURL].
type TabRef interface{ tabKeys() keys }

func (t Tab) tabKeys() keys { return keys{"tabId": t.ID} }

type tabQuery keys

func (q tabQuery) tabKeys() keys { return q }

// TabAt is the tab at an index, from 0, in order of opening.
func TabAt(index int) TabRef { return tabQuery{"index": index} }

// TabWithURL is the one tab whose URL contains a text.
func TabWithURL(part string) TabRef { return tabQuery{"url_contains": part} }

// TabOpen opens a tab, which is blank if url is empty, and makes it current. See [InBackground].
func (p *Page) TabOpen(url string, options ...Option) Tab {
	return decode[Tab](p, p.do("tab_open", withoutZeros(keys{"url": url}), options).value)
}

// TabActivate waits for a tab and makes it current. A popup does not take over by itself.
func (p *Page) TabActivate(tab TabRef, options ...Option) Tab {
	return decode[Tab](p, p.do("tab_activate", keysOfTab(tab), options).value)
}

// TabClose closes a tab, or with nil the current one, whose opener is then current.
func (p *Page) TabClose(tab TabRef, options ...Option) { p.do("tab_close", keysOfTab(tab), options) }

func keysOfTab(tab TabRef) keys {
	if tab == nil {
		return nil
	}
	return tab.tabKeys()
}

// TabList returns the page's tabs.
func (p *Page) TabList() []Tab { return decode[[]Tab](p, p.do("tab_list", nil, nil).value) }
