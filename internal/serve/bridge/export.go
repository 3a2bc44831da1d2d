package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/author/flowtext"
	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

const (
	maxHistory    = 2000
	lastingWaitMS = 1000
)

var (
	// narrowingKeys hold locators that are sought in the frame of the locator around them.
	narrowingKeys = []string{"within", "has", "has_not", "and"}
	locatorPlaces = append([]string{"target", "to", "until", "element", "mask", "frame", "expect", "if", "not"}, narrowingKeys...)
	findingKeys   = []string{"bid", "role", "name", "name_matches", "state", "label", "placeholder", "alt", "title", "testid", "selector", "xpath", "nth", "x", "y", "exact", "visible", "text_matches", "description"}
)

// belongsInFlow leaves out the commands that only served to look around.
func belongsInFlow(step *schema.Step) bool {
	return !wire.Inspects.Has(step.Do) || step.Has("expect") || step.Has("save_as")
}

// lastingStep is a command as a flow would have it.
type lastingStep struct {
	keys map[string]any
	// unresolved is set if a bid is left in it.
	unresolved bool
	// warnings show a step that did not do what was meant, such as a click whose confirm was dismissed.
	warnings []string
}

func withLastingLocators(ctx context.Context, session wire.Session, keys map[string]any) lastingStep {
	step := lastingStep{keys: maps.Clone(keys)}
	// The step's own locator moves under target, where text cannot be taken for what to type.
	if bid, ok := keys["bid"]; ok && keys["do"] != "dom" {
		maps.DeleteFunc(step.keys, func(key string, _ any) bool {
			return slices.Contains(findingKeys, key) || slices.Contains(narrowingKeys, key) || key == "frame" || key == "text" && keys["do"] != "type"
		})
		step.keys["target"] = map[string]any{"bid": bid}
	}
	step.keys = step.replaceBids(ctx, session, step.keys)
	return step
}

func (l *lastingStep) replaceBids(ctx context.Context, session wire.Session, fields map[string]any) map[string]any {
	if bid, ok := fields["bid"]; ok {
		if locator := lastingLocator(ctx, session, bid); locator != nil && fields["do"] == nil {
			return locator
		}
		l.unresolved = true
		return fields
	}
	fields = maps.Clone(fields)
	for _, key := range locatorPlaces {
		if fields[key] == nil {
			continue
		}
		fields[key] = jsonvalue.MapObjects(fields[key], func(inner map[string]any) map[string]any { return l.replaceBids(ctx, session, inner) })
		if inner, ok := fields[key].(map[string]any); ok && inner["frame"] != nil && slices.Contains(narrowingKeys, key) {
			fields["frame"] = inner["frame"]
			delete(inner, "frame")
		}
	}
	return fields
}

// lastingLocator returns nil if the page cannot name the element.
func lastingLocator(ctx context.Context, session wire.Session, bid any) map[string]any {
	number, err := strconv.Atoi(jsonvalue.Text(bid))
	if err != nil {
		return nil
	}
	reply, err := session.Do(ctx, wire.Command{Action: "lasting", Target: wire.Locator{"bid": number}, WaitMS: lastingWaitMS})
	var found struct{ Locator map[string]any }
	if err != nil || json.Unmarshal(reply.Data, &found) != nil || found.Locator == nil {
		return nil
	}
	// What the page says is text, and must not expand.
	locator, _ := jsonvalue.MapText(found.Locator, func(text string) any { return flowtext.Text{text} }).(map[string]any)
	return locator
}

// history holds the commands that succeeded on a page.
type history struct {
	steps []flowtext.Step
	// starts holds where the page was before each.
	starts  []string
	dropped int
	// passwords holds the secrets that were typed, each of which becomes a var.
	passwords []string
}

func (h history) clone() history {
	h.steps, h.starts, h.passwords = slices.Clone(h.steps), slices.Clone(h.starts), slices.Clone(h.passwords)
	return h
}

func (h *history) add(url string, step lastingStep, typedPassword bool) {
	if len(h.steps) == maxHistory {
		h.dropped++
		return
	}
	written := flowtext.Step{Keys: step.keys, Comment: strings.Join(step.warnings, "\n")}
	for _, key := range []string{"text", "value", "code"} {
		typed := jsonvalue.Text(step.keys[key])
		isSecret := step.keys["secret"] == true || typedPassword && step.keys["do"] == "type"
		if !isSecret || step.keys[key] == nil || typed == "" || len(interpolate.Find(typed)) > 0 {
			continue
		}
		if !slices.Contains(h.passwords, typed) {
			h.passwords = append(h.passwords, typed)
		}
		step.keys[key] = flowtext.Ref("vars.password" + suffix(slices.Index(h.passwords, typed)))
	}
	if step.unresolved {
		written.Comment = "No lasting locator was found for this bid: write one."
	}
	h.steps, h.starts = append(h.steps, written), append(h.starts, url)
}

// suffix tells later passwords from the first.
func suffix(index int) string {
	if index == 0 {
		return ""
	}
	return "_" + strconv.Itoa(index+1)
}

// Export returns the commands that have succeeded on a page as a flow file. page defaults to the one that was last acted on.
// since is empty, "nav" to start at the latest nav, or how many commands to pass over. count is how many there are.
func (s *Service) Export(ctx context.Context, page, name, since string) (text string, count int, err error) {
	if page == "" {
		if page, err = s.pageToExport(ctx); err != nil {
			return "", 0, err
		}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, defaultCallTime, refuse(http.StatusGatewayTimeout, "the page is busy with a run"))
	defer cancel()
	lease, err := s.lease(ctx, page)
	if err != nil {
		return "", 0, err
	}
	defer lease.Release(true)
	state, err := s.stateOf(ctx, lease)
	if err != nil {
		return "", 0, err
	}
	if len(state.history.steps) == 0 {
		return "", 0, refuse(http.StatusNotFound, "there is nothing to export: no action has succeeded on page %s", lease.Page.ID)
	}
	first, err := state.history.point(since)
	if err != nil {
		return "", 0, err
	}
	base := cmp.Or(state.config.Runner.BaseURL, state.config.Runner.DefaultBaseURL)
	text = string(flowtext.Marshal(state.history.flow(cmp.Or(name, "exported"), base, first)))
	return s.masker.Mask(text), len(state.history.steps), nil
}

func (s *Service) pageToExport(ctx context.Context) (string, error) {
	pages := s.list(ctx, false).Pages
	s.mu.Lock()
	last := s.lastActedOn
	s.mu.Unlock()
	if slices.ContainsFunc(pages, func(page registry.Page) bool { return page.ID == last }) {
		return last, nil
	}
	page, err := onlyPage(pages, "give page")
	if err == nil && page == "" {
		err = refuse(http.StatusNotFound, "there is nothing to export: no page is online")
	}
	return page, err
}

// point returns the index of the first command to export.
func (h *history) point(since string) (int, error) {
	if since == "nav" {
		for i, step := range slices.Backward(h.steps) {
			if step.Keys["do"] == "nav" {
				return i, nil
			}
		}
		return 0, nil
	}
	first, err := strconv.Atoi(cmp.Or(since, "0"))
	if err != nil || first < 0 {
		return 0, badInput(`since takes "nav", or the number that ends an earlier export, not %q`, since)
	} else if first >= len(h.steps) {
		return 0, refuse(http.StatusNotFound, "there is nothing to export: since is %d, and %d commands have succeeded", first, len(h.steps))
	}
	return first, nil
}

func (h *history) flow(name, baseURL string, first int) flowtext.Flow {
	flow, steps, vars := flowtext.Flow{Keys: flowtext.Map{"flow": name}}, h.steps[first:], flowtext.Map{}
	for i := range h.passwords {
		typed := flowtext.Ref("vars.password" + suffix(i))
		if slices.ContainsFunc(steps, func(step flowtext.Step) bool {
			return step.Keys["text"] == typed || step.Keys["value"] == typed || step.Keys["code"] == typed
		}) {
			vars["password"+suffix(i)] = flowtext.Password + flowtext.Ref(suffix(i))
		}
	}
	if len(vars) > 0 {
		flow.Keys["vars"], flow.Keys["secrets"] = vars, slices.Sorted(maps.Keys(vars))
		flow.Comment = "Passwords are not written down. Give a run vars: {password: ...}, or give flowctl the env variable."
	}
	if start := h.starts[first]; steps[0].Keys["do"] != "nav" && start != "" && start != "about:blank" {
		steps = slices.Insert(slices.Clone(steps), 0, flowtext.Step{Keys: flowtext.Map{"do": "nav", "url": strings.ReplaceAll(start, "${", "$${")}})
	}
	// Addresses lose their origin, so that --base-url can point the flow elsewhere.
	origin := originOf(baseURL)
	for _, step := range steps {
		keys := maps.Clone(step.Keys)
		if address, _ := keys["url"].(string); originOf(address) != "" && wire.Visits.Has(keys["do"]) {
			if origin == "" {
				origin = originOf(address)
				flow.Keys["base_url"] = origin
			}
			if path := strings.TrimPrefix(address, origin); originOf(address) == origin && !strings.HasPrefix(path, "//") {
				keys["url"] = "/" + strings.TrimPrefix(path, "/")
			}
		}
		step.Keys, _ = jsonvalue.MapText(keys, withRefs).(map[string]any)
		flow.Steps = append(flow.Steps, step)
	}
	if h.dropped > 0 {
		flow.Steps = append(flow.Steps, flowtext.Step{Comment: strconv.Itoa(h.dropped) + " later commands were not kept."})
	}
	return flow
}

// originOf returns the start of a web address, if it holds no ${...}.
func originOf(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	if scheme != "http" && scheme != "https" || strings.Contains(rest, "$") {
		return ""
	}
	return scheme + "://" + rest
}

// withRefs keeps the meaning of a command's text, in which ${...} expands.
func withRefs(text string) any {
	var parts flowtext.Text
	literal := func(part string) string { return strings.ReplaceAll(part, "$${", "${") }
	end := 0
	for _, ref := range interpolate.Find(text) {
		parts = append(parts, literal(text[end:ref.Start]), flowtext.Ref(text[ref.Start+len("${"):ref.End-len("}")]))
		end = ref.End
	}
	if parts == nil {
		return literal(text)
	}
	return append(parts, literal(text[end:]))
}
