package jsonvalue

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Merged returns a new map with the entries of all the layers, later ones winning. It is never nil.
func Merged[M ~map[string]V, V any](layers ...M) M {
	all := M{}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	return all
}

// List returns the items of a []any as one type, with zero for an item of another. Anything else gives nil.
func List[T any](value any) []T {
	items, ok := value.([]any)
	if !ok {
		return nil
	}
	list := make([]T, len(items))
	for i, item := range items {
		list[i], _ = item.(T)
	}
	return list
}

// MapText returns a copy of a value with each text in it replaced. It goes through a map in the order of its keys.
func MapText[T any](value any, replace func(string) T) any {
	switch value := value.(type) {
	case string:
		return replace(value)
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = MapText(item, replace)
		}
		return list
	case map[string]any:
		fields := make(map[string]any, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields[key] = MapText(value[key], replace)
		}
		return fields
	}
	return value
}

// MapObjects replaces a map, or each map in a copy of a list. It does not look inside the maps.
func MapObjects(value any, replace func(map[string]any) map[string]any) any {
	switch value := value.(type) {
	case map[string]any:
		return replace(value)
	case []any:
		list := slices.Clone(value)
		for i, item := range list {
			list[i] = MapObjects(item, replace)
		}
		return list
	}
	return value
}

// Leaves returns each text and number in a value.
func Leaves(value any) []string {
	var found []string
	switch value := value.(type) {
	case nil, bool:
	case []any:
		for _, item := range value {
			found = append(found, Leaves(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			found = append(found, Leaves(value[key])...)
		}
	default:
		found = append(found, Text(value))
	}
	return found
}

// SortedKeys returns a map's keys in a given order. Those that it does not name stand, by the alphabet, where it has "*".
func SortedKeys(fields map[string]any, order []string) []string {
	rank := func(key string) int {
		if i := slices.Index(order, key); i >= 0 {
			return i
		}
		return slices.Index(order, "*")
	}
	return slices.SortedFunc(maps.Keys(fields), func(a, b string) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(a, b))
	})
}
