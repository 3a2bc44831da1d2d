package runner

import (
	"regexp"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/schema"
)

const (
	maxParamValue = 120
	maxParams     = 400
)

// stepRecord is a StepResult before masking: args, failure and steps stand for Params, Error and Steps.
type stepRecord struct {
	StepResult
	// step is nil for a login and for a loop's pass.
	step    *schema.Step
	args    keys
	failure *failure
	steps   []*stepRecord
	// value is the result of the action of a step that belongs to no flow.
	value any
	// shortSecrets are masked in this step alone.
	shortSecrets []string
	// stops is set if the steps after this one are not to run.
	stops bool
}

// result renders the step with the secrets known by now.
func (r *stepRecord) result(secrets *secrets) StepResult {
	mask := secrets.maskerFor(r.shortSecrets)
	result := r.StepResult
	result.Params = summarise(r.args, mask)
	result.URL = mask(r.URL)
	result.Evidence, result.Trace = r.Evidence.masked(mask), r.Trace.masked(mask)
	result.Source = r.Source.masked(mask)
	result.Warnings = maskAll(r.Warnings, mask)
	if r.failure != nil {
		result.Error = r.failure.render(mask)
	}
	for _, step := range r.steps {
		result.Steps = append(result.Steps, step.result(secrets))
	}
	return result
}

// maskAll returns nil for no texts.
func maskAll(texts []string, mask func(string) string) (masked []string) {
	for _, text := range texts {
		masked = append(masked, mask(text))
	}
	return masked
}

func (r *stepRecord) warn(warning string) {
	if !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

func (r *stepRecord) keepSecrets(short []string) {
	for _, text := range short {
		if !slices.Contains(r.shortSecrets, text) {
			r.shortSecrets = append(r.shortSecrets, text)
		}
	}
}

// adopt nests the steps of another flow, or of a block. If one of them failed, this step's error will quote it.
func (r *stepRecord) adopt(steps []*stepRecord, what string) *failure {
	r.steps = steps
	for _, step := range steps {
		r.keepSecrets(step.shortSecrets)
	}
	inner := firstFailed(steps)
	if inner == nil {
		return nil
	}
	r.Picture, r.Attachments = inner.Picture, slices.Clone(inner.Attachments)
	f := failf("%s failed at step %s: %s", what, inner.ID, inner.failure.Message)
	f.inner, f.interrupted = inner, inner.failure.interrupted
	f.lasting = slices.ContainsFunc(steps, func(step *stepRecord) bool { return step.failure != nil && step.failure.lasting })
	f.final = slices.ContainsFunc(steps, func(step *stepRecord) bool { return step.failure != nil && step.failure.final })
	return f
}

func firstFailed(steps []*stepRecord) *stepRecord {
	for _, step := range steps {
		if step.failure != nil {
			return step
		}
	}
	return nil
}

var (
	bareWord = regexp.MustCompile(`^[^\s"\pC\pZ]+$`)
	// leadingKeys say most about a step, so they come first.
	leadingKeys = []string{"desc", "role", "op", "method", "url", "selector", "label", "name", "*"}
)

// summarise returns a step's keys on one line, its locator first.
func summarise(args keys, mask func(string) string) string {
	var pairs []string
	for _, group := range []keys{args.child("target"), args.without("target")} {
		for _, name := range jsonvalue.SortedKeys(group, leadingKeys) {
			// Masked before it is quoted, and again for the numbers in it.
			value := jsonvalue.MapText(group[name], mask)
			text, isText := value.(string)
			if !isText {
				text = mask(jsonvalue.Literal(value))
			} else if !bareWord.MatchString(text) {
				text = jsonvalue.Literal(text)
			}
			limit := maxParams
			if len(args) > 1 {
				limit = maxParamValue
			}
			pairs = append(pairs, name+"="+clip(text, limit))
		}
	}
	return clip(strings.Join(pairs, " "), maxParams)
}
