package bridge

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// readBids takes a bid that comes as text for the number that it spells. Any other text in the
// command's own bid is a CSS selector, as in Browser MCP.
func readBids(command map[string]any) map[string]any {
	keys, _ := withNumericBids(command).(map[string]any)
	if text, ok := keys["bid"].(string); ok && keys["selector"] == nil && strings.TrimSpace(text) != "" && !strings.Contains(text, "${") {
		keys["selector"] = text
		delete(keys, "bid")
	}
	return keys
}

// withNumericBids copies a command, a locator, an expectation or a list of them.
func withNumericBids(value any) any {
	if items, isList := value.([]any); isList {
		items = slices.Clone(items)
		for i, item := range items {
			items[i] = withNumericBids(item)
		}
		return items
	}
	fields, isMap := value.(map[string]any)
	if !isMap {
		return value
	}
	fields = maps.Clone(fields)
	if text, ok := fields["bid"].(string); ok {
		if number, err := strconv.Atoi(strings.TrimSpace(text)); err == nil {
			fields["bid"] = number
		}
	}
	for _, key := range locatorPlaces {
		if fields[key] != nil {
			fields[key] = withNumericBids(fields[key])
		}
	}
	return fields
}
