package schema

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/flowctl/flowctl/internal/yamldoc/shape"
)

//go:generate go run ./internal/typegen ..
//go:generate go run ../internal/serve/reference/generate ../docs/reference.md

//go:embed flow.schema.json
var flowSchema []byte

// JSON returns the flow JSON Schema.
func JSON() []byte { return slices.Clone(flowSchema) }

var shapes = sync.OnceValue(func() *shape.Set {
	return shape.NewSet(map[string][]byte{"flow": flowSchema})
})

func flowShape() *shape.Shape { return shapes().Shape("flow#") }

func definition(name string) *shape.Shape { return shapes().Shape("flow#/$defs/" + name) }

// Lookup returns the value of a root name: "vars.x", "env.X" or "run.worker". Paths into a
// value, as in ${vars.x.a.0}, are followed by this package.
type Lookup func(name string) (any, bool)

// orNothing returns the lookup, or for nil one that knows no name.
func (l Lookup) orNothing() Lookup {
	if l == nil {
		return func(string) (any, bool) { return nil, false }
	}
	return l
}

// under returns a lookup in which vars come first from the layers, in order.
func (l Lookup) under(layers ...map[string]any) Lookup {
	return func(name string) (any, bool) {
		if key, isVar := strings.CutPrefix(name, "vars."); isVar {
			for _, layer := range layers {
				if value, ok := layer[key]; ok {
					return value, true
				}
			}
		}
		return l.orNothing()(name)
	}
}
