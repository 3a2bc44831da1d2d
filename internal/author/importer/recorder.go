package importer

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strings"
)

// recording converts a file of the Chrome DevTools Recorder.
type recording struct {
	*draft
	testAttribute string
	// rest holds the steps after the one being converted.
	rest []*node
	// origin is the base URL, url the page's last known address, and tab the Recorder's name for the current one.
	origin, url, tab string
	// inPassword holds from a change of a password field until the next step that is not a keystroke.
	inPassword bool
}

const maxWaitMS = 600000

var recorderKeys = strings.Fields(`type target frame timeout assertedEvents selectors url offsetX offsetY button deviceType duration
	value key x y width height deviceScaleFactor isMobile hasTouch isLandscape download upload latency
	operator count visible properties attributes expression name parameters`)

func (c *conversion) recording(root *node) {
	r := &recording{draft: c.newDraft(root, root.text("title")), testAttribute: root.text("selectorAttribute"), rest: root.list("steps"), tab: "main"}
	if ms := math.Round(root.number("timeout")); ms < 0 || ms > maxWaitMS {
		root.get("timeout").reject(`"timeout" must be from 0 to 600000 ms, the limit for one wait`, "")
	} else if ms > 0 {
		r.head["auto_wait_ms"], r.head["max_wait_ms"] = ms, ms
	}
	for len(r.rest) > 0 {
		r.at, r.rest = r.rest[0], r.rest[1:]
		r.at.require("a step", "type")
		for _, key := range slices.Sorted(maps.Keys(r.at.fields())) {
			if !slices.Contains(recorderKeys, key) {
				r.refuse("the step has the unknown key %q", key)
			}
		}
		r.switchTab()
		r.step(r.at)
	}
	r.requireSteps()
}

func (r *recording) step(step *node) {
	kind := step.text("type")
	r.inPassword = r.inPassword && isKeystroke(step)
	switch kind {
	case "navigate":
		r.navigate(step)
	case "click", "doubleClick", "hover":
		r.point(step, kind)
	case "change":
		r.change(step)
	case "keyDown", "keyUp":
		r.key(step, kind)
	case "scroll":
		r.scroll(step)
	case "close":
		r.act(keys{"do": "tab_close"})
		r.tab = ""
	case "setViewport":
		r.viewport(step)
	case "emulateNetworkConditions":
		r.network(step)
	case "waitForElement":
		r.waitForElement(step)
	case "waitForExpression":
		step.require(kind, "expression")
		r.act(scriptCheck(step.text("expression"), r.frames(), step.number("timeout")))
	case "customStep":
		r.refuse("the custom step %q needs a Recorder extension", step.text("name"))
	default:
		r.refuse("the step type %q is unknown", kind)
	}
}

func (r *recording) switchTab() {
	tab := cmp.Or(r.at.text("target"), "main")
	switch tab {
	case r.tab:
		return
	case "main":
		r.add(keys{"do": "tab_activate", "index": 0})
	default:
		if !strings.Contains(tab, ":") {
			r.at.get("target").reject(`"target" must be "main" or the URL of another tab`, "")
		}
		r.add(keys{"do": "tab_activate", "url_contains": r.relative(tab)})
	}
	r.tab, r.url = tab, ""
}

func (r *recording) frames() []any {
	var frames []any
	for _, index := range r.at.list("frame") {
		frames = append(frames, frameAt(int(as[float64](index, "a frame's index", "a number"))))
	}
	return frames
}

// act adds the steps that stand for the current one, and expects the navigation that it asserts.
func (r *recording) act(steps ...keys) {
	var navigation *node
	for _, event := range r.at.list("assertedEvents") {
		if navigation = event; event.text("type") != "navigation" {
			r.refuse("the asserted event %q is unknown", event.text("type"))
		}
	}
	var arrived keys
	switch address := navigation.text("url"); {
	case navigation == nil:
	case address != "" && address != r.url:
		arrived, r.url = keys{"url_is": r.relative(address)}, address
	default:
		// The URL cannot show that a new document came.
		r.add(keys{"do": "eval", "code": "performance.timeOrigin", "save_as": "loaded_at"})
		arrived, r.url = keys{"js": "performance.timeOrigin !== vars.loaded_at"}, address
	}
	timeout := r.at.number("timeout")
	for _, step := range steps {
		if step["target"] != nil {
			withWait(step, "auto_wait_ms", timeout)
		}
		if arrived != nil && len(steps) == 1 && step["expect"] == nil {
			step["expect"], arrived = arrived, nil
			withWait(step, "max_wait_ms", timeout)
		}
		r.add(step)
	}
	if arrived != nil {
		r.add(withWait(keys{"expect": arrived}, "max_wait_ms", timeout))
	}
}

func (r *recording) navigate(step *node) {
	step.require("navigate", "url")
	r.url = step.text("url")
	address, err := url.Parse(r.url)
	switch {
	case len(r.frames()) > 0:
		r.refuse("a flow cannot navigate a frame")
		return
	case strings.HasPrefix(r.url, "chrome://new"):
		r.comment("The recording was on Chrome's new tab page here.")
		return
	case err == nil && address.User != nil:
		r.refuse("the URL holds credentials, which belong in emulate's http_auth")
		return
	case err == nil && r.origin == "" && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https"):
		r.origin = address.Scheme + "://" + address.Host
		r.head["base_url"] = r.origin
	}
	r.add(withWait(keys{"do": "nav", "url": r.relative(r.url)}, "max_wait_ms", step.number("timeout")))
	for _, event := range step.list("assertedEvents") {
		r.url = cmp.Or(event.text("url"), r.url)
	}
}

func (r *recording) relative(address string) string {
	path, found := strings.CutPrefix(address, r.origin)
	if found && r.origin != "" && (path == "" || path[0] == '/') && !strings.HasPrefix(path, "//") {
		return cmp.Or(path, "/")
	}
	return address
}

func (r *recording) point(source *node, kind string) {
	element := r.element(source)
	step := keys{"do": "click", "target": element.best()}
	switch {
	case kind == "hover":
		step["do"] = "hover"
	case kind == "doubleClick":
		step["count"] = 2
	case source.text("deviceType") == "touch":
		step["do"] = "tap"
	}
	button, known := map[string]string{"": "", "primary": "", "auxiliary": "middle", "secondary": "right"}[source.text("button")]
	if !known {
		r.refuse("a flow cannot press the mouse button %q", source.text("button"))
		return
	}
	if button != "" {
		step["button"] = button
	}
	// Elsewhere the offset is only where the pointer happened to be.
	if step["do"] == "click" && slices.Contains([]string{"canvas", "html", "body"}, element.tag) {
		step["position"] = keys{"x": math.Round(source.number("offsetX")), "y": math.Round(source.number("offsetY"))}
	}
	if ms := source.number("duration"); ms > 0 {
		r.note(fmt.Sprintf("the button was held for %.0f ms, and the flow clicks at once", ms))
	}
	r.act(step)
}

func (r *recording) scroll(step *node) {
	scroller := "window"
	if step.has("selectors") {
		element := r.element(step)
		scripted := element.scripted()
		if len(scripted) == 0 {
			r.refuse("scrolling an element needs a CSS or XPath selector")
			return
		}
		r.add(keys{"expect": present(inFrames(scripted[0].locator, element.frames))})
		scroller = scripted[0].script + "[0]"
	}
	r.act(inFrames(keys{"do": "eval", "code": fmt.Sprintf("%s.scrollTo(%v, %v)", scroller, step.number("x"), step.number("y"))}, r.frames()))
}

func (r *recording) viewport(step *node) {
	step.require("setViewport", "width", "height")
	if step.flag("isMobile") || step.flag("hasTouch") {
		r.refuse("a mobile or touch viewport needs one of emulate's devices")
	} else if scale := step.number("deviceScaleFactor"); scale != 0 && scale != 1 {
		r.note(fmt.Sprintf("the device scale factor was %v, and the flow runs at 1", scale))
	}
	r.act(keys{"do": "emulate", "viewport": keys{"width": step.number("width"), "height": step.number("height")}})
}

func (r *recording) network(step *node) {
	step.require("emulateNetworkConditions", "download", "upload", "latency")
	down, up := step.number("download"), step.number("upload")
	if down > 0 || up > 0 || step.number("latency") > 0 {
		r.refuse("a flow cannot throttle the network")
		return
	}
	r.act(keys{"do": "emulate", "offline": down == 0 && up == 0})
}
