package importer

import (
	"slices"
	"strings"
)

// located is a Selenium locator, which means the first match in the document, visible or not.
type located struct {
	// all finds every match, and first the first.
	all, first keys
	// skipsHidden holds if first can only be the first visible match, as with CSS.
	skipsHidden bool
	// script is JavaScript for the first match, or null.
	script string
	// count is JavaScript for the number of matches.
	count string
	rank  rank
}

func (t *test) locate(locator string) located {
	l, ok := t.parseLocator(locator)
	if !ok {
		t.refuse("the locator %q is of no known kind", locator)
		l = t.byCSS("*")
	}
	l.all, l.first = inFrames(l.all, t.frames), inFrames(l.first, t.frames)
	return l
}

func (t *test) parseLocator(locator string) (located, bool) {
	kind, query, _ := strings.Cut(locator, "=")
	if strings.HasPrefix(strings.TrimLeft(locator, "(."), "/") {
		kind, query = "xpath", locator
	}
	switch kind {
	case "id":
		if cssName.MatchString(query) {
			return t.byCSS("#" + query), true
		}
		return t.byCSS("[id=" + cssString(query) + "]"), query != ""
	case "name":
		return t.byCSS("[name=" + cssString(query) + "]"), query != ""
	case "css":
		return t.byCSS(query), true
	case "xpath":
		return t.byXPath(query), true
	case "link", "linkText":
		// Selenium goes by the text that shows, so a hidden link is no match.
		l := t.byXPath("//a[normalize-space()=" + xpathString(query) + "]")
		l.all = keys{"selector": "a", "text": t.text(query), "exact": true, "nth": 0}
		l.first, l.rank, l.count = l.all, byText, countLinks(" === "+t.jsText(query))
		return l, true
	case "partialLinkText":
		l := t.byXPath("//a[contains(normalize-space(), " + xpathString(query) + ")]")
		l.all["nth"] = 0
		l.first, l.count = l.all, countLinks(".includes("+t.jsText(query)+")")
		return l, true
	}
	return located{}, false
}

// countLinks counts the links whose shown text passes a comparison.
func countLinks(comparison string) string {
	return `[...document.querySelectorAll("a")].filter(a => a.checkVisibility() && a.innerText.trim()` + comparison + ").length"
}

func (t *test) byCSS(css string) located {
	l := located{all: keys{"selector": t.text(css)}, script: "document.querySelector(" + t.jsText(css) + ")", rank: rankOf(css)}
	l.count = "document.querySelectorAll(" + t.jsText(css) + ").length"
	if !variable.MatchString(css) {
		l.all = cssLocator(css)
	}
	l.first = l.all
	attribute := loneAttribute.FindStringSubmatch(css)
	if isID := loneID.MatchString(css) || attribute != nil && attribute[1] == "id"; !isID {
		l.first, l.skipsHidden = with(l.all, "nth", 0), true
	}
	return l
}

func (t *test) byXPath(xpath string) located {
	return located{
		all: keys{"xpath": t.text(xpath)}, first: keys{"xpath": t.text("(" + xpath + ")[1]")}, rank: rankOf(xpath),
		script: "document.evaluate(" + t.jsText(xpath) + ", document, null, 9).singleNodeValue",
		count:  "document.evaluate(" + t.jsText("count("+xpath+")") + ", document).numberValue",
	}
}

// recordedTargets returns the other locators that were recorded for a command.
func recordedTargets(command *node) []string {
	var targets []string
	for _, pair := range command.list("targets") {
		if texts := pair.texts("a target"); len(texts) > 0 {
			targets = append(targets, texts[0])
		}
	}
	return targets
}

// actionTarget returns the locator to act on. One that hangs on a position or a generated id gives way
// to a better one that was recorded with it. If the target is not among those, it was edited and they are stale.
func (t *test) actionTarget() keys {
	best := t.locate(t.target)
	if targets := recordedTargets(t.at); best.rank >= byPosition && slices.Contains(targets, t.target) {
		for _, target := range targets {
			if variable.MatchString(target) {
				continue
			}
			if other, ok := t.parseLocator(target); ok && other.rank < best.rank {
				best = t.locate(target)
			}
		}
	}
	return best.first
}
