package dsl

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/onsi/gomega"
	"github.com/onsi/gomega/gcustom"
	"github.com/onsi/gomega/matchers"
	"github.com/onsi/gomega/types"
)

const gomegaPrefix = "github.com/onsi/gomega/"

// eachLeaf checks the matchers that Not, And and Or are made of.
func eachLeaf(m types.GomegaMatcher, check func(types.GomegaMatcher) error) error {
	var parts []types.GomegaMatcher
	switch m := m.(type) {
	case nil:
		return errors.New("the matcher is nil")
	case *matchers.NotMatcher:
		parts = append(parts, m.Matcher)
	case *matchers.AndMatcher:
		parts = m.Matchers
	case *matchers.OrMatcher:
		parts = m.Matchers
	default:
		return check(m)
	}
	if len(parts) == 0 {
		return errors.New("an And or an Or of no matchers checks nothing")
	}
	for _, part := range parts {
		if err := eachLeaf(part, check); err != nil {
			return err
		}
	}
	return nil
}

// refuseValueMatchers keeps Gomega's own matchers from a page or a locator. They would judge the Go
// value, or its String, and pass whatever the page shows.
func refuseValueMatchers(actual any, m types.GomegaMatcher) error {
	_, onPage := actual.(*Page)
	if _, onLocator := actual.(*Locator); !onPage && !onLocator {
		return nil
	}
	return eachLeaf(m, func(leaf types.GomegaMatcher) error {
		var derived any
		keep := gomega.Satisfy(func(value any) bool { derived = value; return true })
		switch leaf := leaf.(type) {
		case *matchers.SatisfyMatcher, gcustom.CustomGomegaMatcher, *gcustom.CustomGomegaMatcher:
			return nil // The user's function judges.
		case *matchers.WithTransformMatcher:
			result := reflect.TypeOf(leaf.Transform).Out(0)
			if derived = reflect.Zero(result).Interface(); result.Kind() == reflect.Interface {
				_, _ = gomega.WithTransform(leaf.Transform, keep).Match(actual) // The matcher itself reports an error.
			}
			return refuseValueMatchers(derived, leaf.Matcher)
		case *matchers.HaveFieldMatcher:
			inner, ok := leaf.Expected.(types.GomegaMatcher)
			if !ok {
				inner = gomega.Equal(leaf.Expected)
			}
			_, _ = gomega.HaveField(leaf.Field, keep).Match(actual) // As above.
			return refuseValueMatchers(derived, inner)
		}
		kind := reflect.TypeOf(leaf)
		if kind.Kind() == reflect.Pointer {
			kind = kind.Elem()
		}
		if !strings.HasPrefix(kind.PkgPath(), gomegaPrefix) {
			return nil
		}
		name := strings.TrimSuffix(kind.Name(), "Matcher")
		return fmt.Errorf("%s is Gomega's matcher for Go values, and never looks at the page\n  fix: use %s", name, meantBy(name, onPage))
	})
}

// meantBy names the matchers of this package that do what one of Gomega's seems to.
func meantBy(name string, onPage bool) string {
	switch {
	case onPage && name == "ContainSubstring":
		return "ContainText, ContainURL or ContainTitle"
	case onPage:
		return fmt.Sprintf("HaveText(%[1]s(...)), HaveURL(%[1]s(...)) or HaveTitle(%[1]s(...))", name)
	}
	switch name {
	case "ContainSubstring":
		return "ContainText"
	case "Equal", "BeEquivalentTo", "BeComparableTo", "BeIdenticalTo":
		return "HaveText, or HaveInputValue for a field"
	case "MatchRegexp":
		return "HaveText(regexp.MustCompile(...))"
	case "HaveValue":
		return "HaveInputValue"
	case "HaveLen", "BeNumerically":
		return "HaveCount"
	case "BeEmpty", "BeZero":
		return "HaveCount(0), HaveText(BeEmpty()) or HaveInputValue(BeEmpty())"
	case "BeNil":
		return "Exist"
	case "BeTrue", "BeFalse":
		return "BeVisible, BeEnabled or BeChecked"
	case "HaveKey", "HaveKeyWithValue":
		return "HaveAttr"
	case "ConsistOf", "ContainElement", "ContainElements", "HaveExactElements", "HaveEach":
		return fmt.Sprintf("HaveText(%s(...)), or HaveText([]string{...})", name)
	}
	return fmt.Sprintf("HaveText(%s(...))", name)
}

// refuseOtherTypes keeps Equal from a value of another type. That is never equal, so its negation always passes.
func refuseOtherTypes(value any, inner types.GomegaMatcher) error {
	return eachLeaf(inner, func(leaf types.GomegaMatcher) error {
		var expected any
		switch leaf := leaf.(type) {
		case *matchers.EqualMatcher:
			expected = leaf.Expected
		case *matchers.BeIdenticalToMatcher:
			expected = leaf.Expected
		case *matchers.BeComparableToMatcher:
			expected = leaf.Expected
		case *matchers.BeNilMatcher:
		case *matchers.BeElementOfMatcher:
			return refuseOtherElements(value, leaf.Elements...)
		default:
			if _, isList := value.([]string); isList {
				return refuseOtherElements("", elementsOf(leaf)...)
			}
			return nil
		}
		if reflect.TypeOf(expected) != reflect.TypeOf(value) {
			return fmt.Errorf("it is of type %T, and can never equal a value of type %T", value, expected)
		}
		return nil
	})
}

func elementsOf(m types.GomegaMatcher) []any {
	switch m := m.(type) {
	case *matchers.ConsistOfMatcher:
		return m.Elements
	case *matchers.ContainElementsMatcher:
		return m.Elements
	case *matchers.HaveExactElementsMatcher:
		return m.Elements
	case *matchers.ContainElementMatcher:
		return []any{m.Element}
	case *matchers.HaveEachMatcher:
		return []any{m.Element}
	}
	return nil
}

// refuseOtherElements takes values, matchers, or one list of them, as Gomega does.
func refuseOtherElements(value any, elements ...any) error {
	for _, element := range elements {
		var err error
		if inner, isMatcher := element.(types.GomegaMatcher); isMatcher {
			err = refuseOtherTypes(value, inner)
		} else if list := reflect.ValueOf(element); len(elements) == 1 && (list.Kind() == reflect.Slice || list.Kind() == reflect.Array) {
			for _, item := range list.Seq2() {
				err = cmp.Or(err, refuseOtherElements(value, item.Interface()))
			}
		} else {
			err = refuseOtherTypes(value, &matchers.EqualMatcher{Expected: element})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isForLists reports whether some part of a matcher can only judge a list.
func isForLists(m types.GomegaMatcher) (found bool) {
	_ = eachLeaf(m, func(leaf types.GomegaMatcher) error { // The match reports what is wrong with it.
		switch leaf := leaf.(type) {
		case *matchers.ConsistOfMatcher, *matchers.ContainElementMatcher, *matchers.ContainElementsMatcher,
			*matchers.HaveExactElementsMatcher, *matchers.HaveEachMatcher:
			found = true
		case *matchers.EqualMatcher:
			_, isList := leaf.Expected.([]string)
			found = found || isList
		}
		return nil
	})
	return found
}
