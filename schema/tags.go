package schema

import (
	"slices"
	"strings"
)

// knownTags holds the elements of HTML, obsolete ones too, SVG and MathML. SVG's filter primitives go by their prefix.
var knownTags = strings.Fields(`
	a abbr acronym address area article aside audio b base bdi bdo big blockquote body br button canvas caption center cite
	code col colgroup data datalist dd del details dfn dialog dir div dl dt em embed fencedframe fieldset figcaption figure
	font footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li
	link main map mark marquee menu meta meter nav nobr noframes noscript object ol optgroup option output p param picture
	pre progress q rp rt ruby s samp script search section select selectedcontent slot small source span strike strong style
	sub summary sup table tbody td template textarea tfoot th thead time title tr track tt u ul var video wbr
	animate animatemotion animatetransform circle clippath defs desc ellipse filter foreignobject g image line
	lineargradient marker mask metadata mpath path pattern polygon polyline radialgradient rect set stop svg switch symbol
	text textpath tspan use view
	annotation math merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow ms mspace msqrt mstyle
	msub msubsup msup mtable mtd mtext mtr munder munderover semantics`)

var (
	// bracketed is what stands in an attribute selector or a pseudo-class's arguments, the innermost first.
	bracketed = lazyRegexp(`\\.|"[^"]*"|'[^']*'|\[[^][]*\]|\([^()]*\)`)
	// typeSelector is a name at the start of a compound selector.
	typeSelector    = lazyRegexp(`(?:^|[\s,>+~])(\pL[\pL\pN_|-]*)`)
	filterPrimitive = lazyRegexp(`^fe[A-Z]`)
)

// unknownTag returns the first element that a CSS selector names and no page has. A name with a dash may be a custom element's.
func unknownTag(selector string) string {
	for before := ""; before != selector; {
		before, selector = selector, bracketed().ReplaceAllString(selector, ".x")
	}
	for _, match := range typeSelector().FindAllStringSubmatch(selector, -1) {
		tag := match[1]
		if !strings.ContainsAny(tag, "-|") && !slices.Contains(knownTags, strings.ToLower(tag)) && !filterPrimitive().MatchString(tag) {
			return tag
		}
	}
	return ""
}
