package flowtext

import (
	"slices"
	"strings"
)

// In an order, * stands for the keys that it does not name.
var (
	locatorOrder = strings.Fields(`role name name_matches state label placeholder alt title testid selector xpath text
		exact nth x y has has_not within frame`)

	flowOrder = strings.Fields(`flow desc tags skip library base_url auth strict * vars secrets fixtures data data_file teardown`)

	stepHead = strings.Fields(`id desc do op url method target`)
	stepTail = strings.Fields(`key value files to code * dialog secret save_as if expect hold_ms auto_wait_ms max_wait_ms on_fail`)

	stepOrder     = slices.Concat(stepHead, locatorOrder, stepTail)
	typeStepOrder = slices.Concat(stepHead, slices.DeleteFunc(slices.Clone(locatorOrder), func(key string) bool { return key == "text" }),
		[]string{"text"}, stepTail)

	// nestedOrder serves locators, expectations and the small maps inside steps.
	nestedOrder = slices.Concat(strings.Fields(`element url method`), locatorOrder, strings.Fields(`width height user password mime * js not`))

	// Nothing expands in these keys, so nothing in them is escaped.
	staticFlowKeys = strings.Fields(`flow desc tags skip auth lock secrets seed data_file`)
	staticStepKeys = strings.Fields(`id desc do save_as`)
)
