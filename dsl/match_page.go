package dsl

import (
	"errors"
	"regexp"

	"github.com/onsi/gomega/types"
)

// ofPage makes a matcher that refuses a locator.
func ofPage(name string, claimOn func(*Page) (claim, error)) types.GomegaMatcher {
	return newMatcher(name, func(s subject) (claim, error) {
		if s.element != nil {
			return claim{}, errors.New("it is for a page, not a locator")
		}
		return claimOn(s.page)
	})
}

func pageCheck(name string, c claim) types.GomegaMatcher {
	return ofPage(name, func(*Page) (claim, error) { return c, nil })
}

// reader reads the value of an expression from the loaded page.
func (p *Page) reader(code string) func() (any, error) {
	return func() (any, error) {
		if err := p.requireLoaded(); err != nil {
			return nil, err
		}
		return p.evaluate(code)
	}
}

// HaveURL takes the whole URL as a string, which may be relative to the base URL, a *regexp.Regexp or a matcher.
func HaveURL(want any) types.GomegaMatcher {
	return ofPage(spell("HaveURL", want), func(p *Page) (claim, error) {
		switch want := want.(type) {
		case string:
			return judged(keys{"url_is": want}), nil
		case *regexp.Regexp:
			return judged(keys{"url_matches": want}), nil
		case types.GomegaMatcher:
			return claim{what: "the URL", inner: want, read: p.reader("location.href")}, nil
		}
		return wrongType(want, "a string, a *regexp.Regexp")
	})
}

// ContainURL holds when the page's URL contains this.
func ContainURL(part string) types.GomegaMatcher {
	return pageCheck(spell("ContainURL", part), judged(keys{"url_contains": part}))
}

// HaveTitle takes the whole title as a string or a matcher.
func HaveTitle(want any) types.GomegaMatcher {
	return ofPage(spell("HaveTitle", want), func(p *Page) (claim, error) {
		return textOrMatcher(want, keys{"title": want}, "the title", p.reader("document.title"))
	})
}

// ContainTitle holds when the page's title contains this.
func ContainTitle(part string) types.GomegaMatcher {
	return pageCheck(spell("ContainTitle", part), judged(keys{"title_contains": part}))
}

// BeLoaded holds when the page's document has fired load.
func BeLoaded() types.GomegaMatcher { return pageCheck("BeLoaded()", judged(keys{"loaded": true})) }

// HaveSelector holds when something on the page matches a CSS selector.
func HaveSelector(selector string) types.GomegaMatcher {
	return pageCheck(spell("HaveSelector", selector), claim{yes: keys{"selector": selector}, no: keys{"no_selector": selector}})
}

// SatisfyJS holds when an expression is truthy. One that throws is neither true nor false.
func SatisfyJS(code string) types.GomegaMatcher {
	return pageCheck(spell("SatisfyJS", code), judged(keys{"js": code}))
}

// HaveRequest holds when the page has made such a request since the last action began.
func HaveRequest(request Request) types.GomegaMatcher {
	return pageCheck(spell("HaveRequest", request), judged(keys{"request": request.spelled()}))
}

// HaveDialog holds when a dialog containing this has appeared since the last action began.
func HaveDialog(part string) types.GomegaMatcher {
	return pageCheck(spell("HaveDialog", part), judged(keys{"dialog": part}))
}

// HaveConsole holds when a console line containing this has appeared since the last action began.
func HaveConsole(part string) types.GomegaMatcher {
	return pageCheck(spell("HaveConsole", part), judged(keys{"console": part}))
}

// HaveDownload holds when such a download has finished since the last action began.
func HaveDownload(download Download) types.GomegaMatcher {
	return pageCheck(spell("HaveDownload", download), judged(keys{"download": download.spelled()}))
}

// ScreenshotOption is an argument of [HaveScreenshot].
type ScreenshotOption struct {
	mask    []*Locator
	maxDiff *float64
}

// Mask covers elements before the pictures are compared.
func Mask(locators ...*Locator) ScreenshotOption { return ScreenshotOption{mask: locators} }

// MaxDiff is how much may differ: a share of the pixels if below 1, or else a number of them.
func MaxDiff(limit float64) ScreenshotOption { return ScreenshotOption{maxDiff: &limit} }

// HaveScreenshot holds when a page or an element looks like snapshots/NAME-OS.png. A missing baseline
// fails; see [UpdateSnapshots], which applies under Should only.
func HaveScreenshot(name string, options ...ScreenshotOption) types.GomegaMatcher {
	return newMatcher(spell("HaveScreenshot", name), func(s subject) (claim, error) {
		check, from := keys{"screenshot": name}, &finder{page: s.page}
		if s.element != nil {
			from = &s.element.finder
		}
		var masks []any
		for _, option := range options {
			if option.maxDiff != nil {
				check["max_diff"] = *option.maxDiff
			}
			for _, locator := range option.mask {
				spelled, err := from.resolve(locator)
				if err != nil {
					return claim{}, err
				}
				masks = append(masks, spelled)
				check["mask"] = masks
			}
		}
		return judged(s.has(check)), nil
	})
}
