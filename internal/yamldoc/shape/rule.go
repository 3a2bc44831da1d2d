package shape

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// constraints are the keywords that judge one value without looking into its parts.
var constraints = []string{"enum", "const", "minimum", "maximum", "pattern", "minLength", "minItems", "maxItems", "minProperties", "required"}

// rule is a piece of a schema that the jsonschema library enforces.
type rule struct {
	keywords object
	compiled func() *jsonschema.Schema
}

func (s *Shape) ownRule() *rule {
	keywords := object{}
	for _, name := range constraints {
		if value, ok := s.raw[name]; ok {
			keywords[name] = value
		}
	}
	if len(keywords) == 0 {
		return nil
	}
	for _, name := range []string{"errorMessage", "x-fix"} {
		if value, ok := s.raw[name]; ok {
			keywords[name] = value
		}
	}
	return newRule(s, keywords)
}

func newRule(owner *Shape, keywords object) *rule {
	return &rule{keywords, sync.OnceValue(func() *jsonschema.Schema {
		const url = "mem:///rule.json"
		source, err := json.Marshal(owner.inline(keywords))
		compiler := jsonschema.NewCompiler()
		compiler.Draft = jsonschema.Draft7 // Its metaschema is the quickest, and these keywords have not changed since.
		if err = errors.Join(err, compiler.AddResource(url, bytes.NewReader(source))); err != nil {
			panic(err)
		}
		return compiler.MustCompile(url)
	})}
}

// inline returns a copy of raw in which references are replaced by what they refer to.
func (s *Shape) inline(raw any) any {
	switch raw := raw.(type) {
	case object:
		if ref, ok := raw["$ref"].(string); ok {
			target := s.follow(ref)
			return target.inline(target.raw)
		}
		copied := object{}
		for key, value := range raw {
			copied[key] = s.inline(value)
		}
		return copied
	case []any:
		copied := make([]any, len(raw))
		for i, value := range raw {
			copied[i] = s.inline(value)
		}
		return copied
	}
	return raw
}

// enforce applies a shape's rules to a node's value, and reports whether they hold.
func (d *Decoder) enforce(n *yamldoc.Node, s *Shape, label string, value any) bool {
	holds := true
	for _, r := range s.rules {
		err := r.compiled().Validate(value)
		if err == nil {
			continue
		}
		holds = false
		at, label := n, label
		for _, name := range texts(r.keywords["x-at"]) {
			if key, _ := n.Entry(name); key != nil {
				at, label = key, name
				break
			}
		}
		message, worded := r.keywords["errorMessage"].(string)
		fix, _ := r.keywords["x-fix"].(string)
		if message = strings.ReplaceAll(message, "this key", label); !worded {
			message, fix = r.explain(err, s, label, value)
		}
		d.fail(at, message, fix)
		if n.Kind != yamldoc.Map {
			break
		}
	}
	return holds
}

// explain words the failure of a constraint. It never quotes a variable's value, which may be a secret.
func (r *rule) explain(err error, s *Shape, label string, value any) (message, fix string) {
	var failure *jsonschema.ValidationError
	if !errors.As(err, &failure) {
		return label + " is not valid", ""
	}
	for len(failure.Causes) > 0 {
		failure = failure.Causes[0]
	}
	keyword := path.Base(failure.KeywordLocation)
	limit := texts(r.keywords[keyword])
	switch keyword {
	case "enum", "const":
		choices := "use " + diag.Choices(limit)
		message = label + " has an unknown value"
		if !strings.Contains(label, "${") {
			message = label + " cannot be " + yamldoc.Quote(fmt.Sprint(value))
		}
		return message, diag.Suggest(fmt.Sprint(value), limit, choices)
	case "minimum":
		return fmt.Sprintf("%s is below the limit of %s", label, limit[0]), "use " + limit[0] + " or more"
	case "maximum":
		return fmt.Sprintf("%s is above the limit of %s", label, limit[0]), "use " + limit[0] + " or less"
	case "minLength", "minItems", "minProperties":
		return label + " is empty", "fill it in, or remove it"
	case "maxItems":
		return fmt.Sprintf("%s has more items than the limit of %s", label, limit[0]), "split it"
	case "required":
		var missing []string
		for _, key := range limit {
			if _, ok := value.(object)[key]; !ok {
				missing = append(missing, key)
			}
		}
		fix, _ := s.Key(missing[0]).raw["description"].(string)
		return fmt.Sprintf("%s needs %s", s.noun(label), strings.Join(missing, " and ")), "add " + missing[0] + ": " + firstSentence(fix)
	}
	return label + " is not valid", ""
}

func firstSentence(description string) string {
	sentence, _, _ := strings.Cut(strings.TrimSuffix(description, "."), ". ")
	sentence = strings.ReplaceAll(sentence, "`", "")
	if len(sentence) > 1 && (sentence[1] < 'A' || sentence[1] > 'Z') {
		return strings.ToLower(sentence[:1]) + sentence[1:]
	}
	return sentence
}
