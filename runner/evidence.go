package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/schema"
)

const (
	evidenceLimit = 6 * time.Second
	// maxEvidenceLine is how many characters of a line of evidence are kept.
	maxEvidenceLine = 300
	// maxQuoted is how many console errors, and how many requests, a step's error quotes.
	maxQuoted = 2
)

// Evidence is what the page looked like when a step failed. Every part is bounded in size.
type Evidence struct {
	// Log is what the wait saw, in order, with repeats folded.
	Log []string `json:"log,omitempty"`
	// Dialogs describes the open dialogs, and those of the browser since the last action began.
	Dialogs []string `json:"dialogs,omitempty"`
	// DOM is an outline of the page around the target.
	DOM string `json:"dom,omitempty"`
	// Console holds the latest errors, and Requests the latest requests that failed or are unanswered.
	Console    []string   `json:"console,omitempty"`
	Requests   []string   `json:"requests,omitempty"`
	NearMisses []NearMiss `json:"near_misses,omitempty"`
	// Notes names earlier steps that seem to have had no effect, invalid fields and the page's alerts.
	Notes []string `json:"notes,omitempty"`
	// Successor is set when an action's locator matched nothing and one element clearly took its place.
	Successor *Successor `json:"-"`
}

// NearMiss is an element that a failed locator may have meant.
type NearMiss struct {
	Element string `json:"element"`
	// Locator finds just this element, as YAML.
	Locator string `json:"locator"`
}

// Successor is a new value for one key of a locator. It holds no secret and no var's value.
//
// Deprecated: It is only for flowctl itself, and may change.
type Successor struct {
	// Key is where the key is written, without its Source.
	Key   schema.Position
	Value string
	// replaces is the old value, which a diff shows.
	replaces string
}

// masked returns a copy for reports. Lines are cut only here, once no secret can be cut in two.
func (e *Evidence) masked(mask func(string) string) *Evidence {
	if e == nil {
		return nil
	}
	line := func(text string) string { return evidenceLine(text, mask) }
	lines := func(texts []string) []string { return maskAll(texts, line) }
	masked := &Evidence{
		Log: lines(e.Log), Dialogs: lines(e.Dialogs), Console: lines(e.Console), Requests: lines(e.Requests), Notes: lines(e.Notes),
		DOM: strings.Join(lines(strings.Split(mask(e.DOM), "\n")), "\n"),
	}
	for _, miss := range e.NearMisses {
		masked.NearMisses = append(masked.NearMisses, NearMiss{Element: line(miss.Element), Locator: clip(mask(miss.Locator), maxDetail)})
	}
	if next := e.Successor; next != nil && mask(next.Value) == next.Value && mask(next.replaces) == next.replaces {
		masked.Successor = e.Successor
	}
	return masked
}

func evidenceLine(text string, mask func(string) string) string {
	return clip(strings.ReplaceAll(mask(text), "\n", " "), maxEvidenceLine)
}

// findings is the reply to the evidence command.
type findings struct {
	Evidence
	PNG    []byte
	Title  string
	Status int
	// Redirected reports that the page is not the one that was asked for.
	Redirected bool
	// Open describes the requests that have no answer yet.
	Open   []string
	Change *struct{ Key, Value string } `json:"successor"`
}

// gatherEvidence adds a picture of the page, its evidence and its faults to a failed step.
func (s *stepRun) gatherEvidence(ctx context.Context, f *failure) {
	if f.interrupted || f.inner != nil {
		return
	}
	// The flow's own time may be what ran out.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), evidenceLimit)
	defer cancel()
	reply, _ := s.page.do(ctx, wire.Command{Action: "evidence"}, 0)
	s.record.URL = s.page.url
	faults := s.takeFaults()
	f.Details, f.lasting = append(f.Details, faults...), f.lasting || len(faults) > 0
	var found findings
	if json.Unmarshal(reply.Data, &found) != nil {
		return
	}
	if len(found.PNG) > 0 {
		s.keepPicture("failed", found.PNG)
	}
	// A renamed password field is still one.
	if s.step.Do == "type" && len(found.NearMisses) == 1 && strings.Contains(found.NearMisses[0].Element, `type="password"`) {
		s.hide(s.args["text"])
	}
	if s.step.Do != "http" {
		f.clues = s.clues(&found, f)
	}
	evidence := found.Evidence
	evidence.Requests, evidence.Successor = append(evidence.Requests, found.Open...), s.successor(&found)
	if evidence.DOM != "" || len(evidence.Log)+len(evidence.Console)+len(evidence.Requests) > 0 {
		s.record.Evidence = &evidence
	}
}

// clues returns the lines of evidence that a step's error quotes, without what it already says.
func (s *stepRun) clues(found *findings, f *failure) []string {
	var clues []string
	add := func(label string, lines ...string) {
		for _, line := range lines {
			clues = append(clues, label+": "+line)
		}
	}
	said := strings.Join(append([]string{f.Message, f.Seen}, f.Details...), "\n")
	news := func(lines []string) []string {
		lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
			gist, _, _ := strings.Cut(strings.TrimPrefix(line, "uncaught "), " (")
			return strings.Contains(said, gist) || s.scope.ignores(line)
		})
		return lines[max(0, len(lines)-maxQuoted):]
	}
	for _, miss := range found.NearMisses {
		add("near miss", miss.Locator+" is "+miss.Element)
	}
	// The last entry is the failure itself. The whole page's earlier text would only repeat it.
	if n := len(found.Log); n > 1 && f.Key != "text" && f.Key != "no_text" && !strings.Contains(found.Log[n-2], " ms: the page ") {
		add("earlier", "at "+found.Log[n-2])
	}
	add("note", found.Notes...)
	if !slices.Contains(f.key, "dialog") {
		add("dialog", news(found.Dialogs)...)
	}
	add("console", news(found.Console)...)
	add("request", slices.Concat(news(found.Requests), news(found.Open))...)
	if found.DOM != "" && s.step.Do != "nav" {
		add("page", describePage(s.page.url, found))
	}
	return clues
}

func describePage(url string, found *findings) string {
	if found.Title != "" {
		url += " " + jsonvalue.Literal(found.Title)
	}
	if found.Redirected {
		url += ", after a redirect"
	}
	if found.Status >= 400 {
		return fmt.Sprintf("%s, which answered %d", url, found.Status)
	}
	return url
}

// ignores reports whether the flow's ignore key matches a line of evidence, or a URL in it.
func (r rules) ignores(line string) bool {
	parts := append(strings.Fields(line), line)
	return slices.ContainsFunc(r.ignore, func(pattern *regexp.Regexp) bool { return slices.ContainsFunc(parts, pattern.MatchString) })
}

// successor turns down a value that would write this run's data into the flow.
func (s *stepRun) successor(found *findings) *Successor {
	if found.Change == nil || s.scope.flow == nil {
		return nil
	}
	key, value := found.Change.Key, found.Change.Value
	data := jsonvalue.Leaves(s.scope.vars)
	for _, name := range s.scope.flow.EnvNames() {
		if text, ok := s.scope.lookup("env." + name); ok {
			data = append(data, jsonvalue.Text(text))
		}
	}
	for _, text := range data {
		if text != "" && hasWords(value, text) && !hasWords(s.target.text(key), text) {
			return nil
		}
	}
	place := s.step.Position("target", key)
	place.Source = ""
	return &Successor{Key: place, Value: value, replaces: s.target.text(key)}
}

// hasWords reports whether text holds part, other than inside a longer word.
func hasWords(text, part string) bool {
	if len(part) > len(text) {
		return false
	}
	matched, _ := regexp.MatchString(`(?i)(^|[^a-z\d])`+regexp.QuoteMeta(part)+`($|[^a-z\d])`, text)
	return matched
}

// keepPicture makes a PNG the step's picture and its first attachment.
func (s *stepRun) keepPicture(label string, png []byte) {
	s.record.Picture = s.attachPicture("the screenshot", label, png, 0)
}

// fileStem names a file of this step.
func (s *stepRun) fileStem(label string) string {
	mask := s.scope.secrets.maskerFor(s.record.shortSecrets)
	return strings.Join([]string{s.player.name, s.step.ID, mask(label)}, "-")
}
