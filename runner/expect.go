package runner

import (
	"bytes"
	"context"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/internal/wire/doubt"
	"github.com/flowctl/flowctl/schema"
)

// expectation is a step's expect or if, divided between the page and the runner.
type expectation struct {
	// key is "expect", "if" or "while".
	key  string
	page []wire.Claim

	equals, thats, downloads, pictures []ownCheck
	elementThats                       []*elementThat
	unfilled                           []unfilled
	// axe is the source of axe-core, if a claim needs it.
	axe string

	deadline time.Time
	holdMS   int64
}

func (e *expectation) isCondition() bool { return e.key != "expect" }

// ownCheck is one key that the runner checks.
type ownCheck struct {
	// fields is the whole map that has the key.
	fields  keys
	negated bool
	path    []string
}

func (s *stepRun) expect(ctx context.Context) *failure {
	checks, err := s.step.Expect(s.lookup)
	if err != nil || len(checks) == 0 {
		return failureOf(err)
	}
	if s.step.Do == "expect" {
		s.record.args = jsonvalue.Merged(s.control.only("as"), jsonvalue.Merged(checks...))
		if len(checks) > 1 {
			s.record.args = jsonvalue.Merged(s.control.only("as"), keys{"all": anyList(checks)})
		}
	}
	e, f := s.divide("expect", checks)
	if f != nil {
		return f
	}
	e.deadline = time.Now().Add(millis(s.control.number("max_wait_ms", s.scope.maxWaitMS)))
	e.holdMS = s.control.number("hold_ms", 0)
	return s.verify(ctx, e)
}

// condition reports whether the step's if or while holds, looking once.
func (s *stepRun) condition(ctx context.Context, key string, read func(schema.Lookup) ([]map[string]any, error)) (bool, *failure) {
	checks, err := read(s.lookup)
	if err != nil || len(checks) == 0 {
		return err == nil, failureOf(err)
	}
	e, f := s.divide(key, checks)
	if f != nil {
		return false, f
	}
	e.deadline = time.Now()
	if f = s.verify(ctx, e); f != nil && f.unmet {
		return false, nil
	}
	return f == nil, f
}

func anyList(checks []map[string]any) []any {
	list := make([]any, len(checks))
	for i, check := range checks {
		list[i] = check
	}
	return list
}

func (s *stepRun) divide(key string, checks []map[string]any) (*expectation, *failure) {
	e := &expectation{key: key}
	for i, check := range checks {
		if f := s.take(e, check, i, false, []string{key, strconv.Itoa(i)}); f != nil {
			return nil, f
		}
	}
	return e, nil
}

// take divides one map, which is or lies under the one at index.
func (s *stepRun) take(e *expectation, check keys, index int, negated bool, path []string) (f *failure) {
	check = s.scope.area.narrowKeys(check, "element", "mask")
	pathTo := func(key ...string) []string { return slices.Concat(path, key) }
	for name, list := range map[string]*[]ownCheck{"equals": &e.equals, "download": &e.downloads, "screenshot": &e.pictures} {
		if check.has(name) {
			*list = append(*list, ownCheck{fields: check, negated: negated, path: pathTo(name)})
		}
	}
	rest := check.without("equals", "download", "screenshot", "mask", "max_diff", "that")
	readsElement := check.has("that") && e.takeThat(ownCheck{fields: check, negated: negated, path: pathTo("that")}, index)
	if check.has("aria") {
		if f = s.takeTemplate(e, rest, ownCheck{fields: check, path: pathTo("aria")}, index); f != nil {
			return f
		}
	}
	if check.has("accessible") && e.axe == "" {
		if e.axe, f = s.axeSource(); f != nil {
			return f.at(pathTo("accessible")...)
		}
	}
	looksAtElement := readsElement || check.has("aria") || negated && check.has("screenshot")
	if looksAtElement && !slices.ContainsFunc(slices.Collect(maps.Keys(rest)), wire.DescribesElement) {
		// The element is only what these look at; alone it would be a claim about being visible.
		delete(rest, "element")
	}
	if check.has("url_is") {
		address, err := resolveURL(s.scope.baseURL, check.text("url_is"))
		if err != nil {
			return failureOf(err).at(pathTo("url_is")...)
		}
		rest["url_is"] = address
	}
	e.page = append(e.page, wire.Claims(rest, index, negated)...)
	for i, fields := range check.children("not") {
		if f := s.take(e, fields, index, !negated, pathTo("not", strconv.Itoa(i))); f != nil {
			return f
		}
	}
	return nil
}

// verify orders the checks so that all hold together: first those that stay true once true, then the
// page's, then those that time can only make false.
func (s *stepRun) verify(ctx context.Context, e *expectation) *failure {
	for _, check := range e.equals {
		if f := compareValues(check); f != nil {
			return f.at(check.path...)
		}
		if pair := check.fields.list("equals"); e.key == "expect" && foldSpaces(jsonvalue.Text(pair[0])) != foldSpaces(jsonvalue.Text(pair[1])) && !check.negated {
			s.doubt(doubt.Doubt{Code: doubt.FoldedText, Text: "the values are equal only with their line breaks or the spaces at their ends folded; " +
				"write them alike, or compare them in js"}, check.path...)
		}
	}
	if f := s.checkDownloads(ctx, e, false); f != nil {
		return f
	}
	maxMS := s.control.number("max_wait_ms", s.scope.maxWaitMS)
	if e.key == "expect" && len(e.downloads) > 0 {
		maxMS = msUntil(e.deadline)
	}
	if f := s.askPage(ctx, e, maxMS, e.holdMS); f != nil {
		return f
	}
	// They may use what a request check has just saved.
	for _, check := range e.thats {
		if f := s.judgeThat(e, check, nil); f != nil {
			return f
		}
	}
	for _, empty := range e.unfilled {
		if f := s.fillTemplate(ctx, e, empty); f != nil {
			return f.at(empty.path...)
		}
	}
	if len(e.page)+len(e.pictures)+len(e.unfilled) == 0 {
		if f := pause(ctx, millis(e.holdMS)); f != nil {
			return f
		}
	}
	for _, check := range e.pictures {
		if f := s.checkPicture(ctx, e, check); f != nil {
			return f.at(check.path...)
		}
	}
	if len(e.pictures) > 0 && e.key == "expect" {
		// The page may have moved on while the pictures came right.
		if f := s.askPage(ctx, e, 0, 0); f != nil {
			return f
		}
	}
	return s.checkDownloads(ctx, e, true)
}

func (s *stepRun) askPage(ctx context.Context, e *expectation, maxMS, holdMS int64) *failure {
	if len(e.elementThats) == 0 {
		return s.askOnce(ctx, e, maxMS, holdMS)
	}
	if f := s.awaitThats(ctx, e, maxMS); f != nil {
		return f
	}
	return s.holdThats(ctx, e, holdMS)
}

func (s *stepRun) askOnce(ctx context.Context, e *expectation, maxMS, holdMS int64) *failure {
	if len(e.page) == 0 {
		return nil
	}
	for _, claim := range e.page {
		if want, isMap := claim.Want.(map[string]any); isMap && claim.Key == "request" {
			s.hideHeaders(want)
		}
	}
	command := s.command("expect", keys{"claims": e.page})
	command.MaxMS, command.FatalDoubts = maxMS, s.scope.fatalDoubts()
	if holdMS > 0 {
		command.Args["hold_ms"] = holdMS
	}
	if slices.ContainsFunc(e.page, func(claim wire.Claim) bool { return claim.Key == "js" }) {
		command.Vars = s.scope.vars
	}
	if e.axe != "" {
		command.Args["axe"] = e.axe
	}
	if e.isCondition() {
		command.Action = "condition"
		if s.player.probing {
			command.Args["as_expect"] = true
		}
	}
	reply, f := s.send(ctx, command, millis(holdMS))
	switch {
	case reply.Failure != nil:
		return f.at(e.key, strconv.Itoa(max(f.Check, e.page[0].Check)), f.Key)
	case f != nil:
		return f.at(e.key)
	case e.isCondition() && !bytes.HasPrefix(reply.Data, []byte("{")):
		return conditionOutcome(reply, e.key)
	}
	var data struct {
		Saved map[string]map[string]any
		Facts []string
	}
	_ = jsonvalue.Unmarshal(reply.Data, &data) // Most replies have none, and a name left unsaved fails where it is used.
	for name, response := range data.Saved {
		response["json"] = parsedBody(keys(response).text("body"))
		if request := keys(response).child("request"); request != nil {
			request["json"] = parsedBody(request.text("body"))
			s.hideHeaders(request)
		}
		s.save(name, response)
	}
	for _, told := range data.Facts {
		e.hearFacts(told)
	}
	return nil
}

func conditionOutcome(reply wire.Reply, key string) *failure {
	var holds bool
	if err := jsonvalue.Unmarshal(reply.Data, &holds); err != nil {
		return failf("the answer to the condition is unreadable: %v", err).at(key)
	}
	if !holds {
		return unmet("the condition is false", "", "")
	}
	return nil
}

func compareValues(check ownCheck) *failure {
	pair := check.fields.list("equals")
	if len(pair) != 2 {
		return failf("equals takes two values")
	}
	a, b := jsonvalue.Text(pair[0]), jsonvalue.Text(pair[1])
	switch same := normalise(a) == normalise(b); {
	case same && check.negated:
		return unmet("the values are equal", "anything but "+jsonvalue.Literal(b), jsonvalue.Literal(a))
	case !same && !check.negated:
		return unmet("the values are not equal", jsonvalue.Literal(b), jsonvalue.Literal(a))
	}
	return nil
}

// normalise treats text as the page's expectations do.
func normalise(text string) string {
	return strings.Join(strings.FieldsFunc(withoutInvisibles(text), unicode.IsSpace), " ")
}

var (
	spaceRun  = regexp.MustCompile(`[\t\pZ]+`)
	lineBreak = regexp.MustCompile(` ?\r?\n ?`)
)

// foldSpaces is normalise without the folding that may hide a real difference.
func foldSpaces(text string) string {
	return lineBreak.ReplaceAllString(spaceRun.ReplaceAllString(withoutInvisibles(text), " "), "\n")
}

func withoutInvisibles(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if strings.ContainsRune("\u00AD\u200B\u200C\u200D\u2060\uFEFF", r) {
			return -1
		}
		return r
	}, text))
}
