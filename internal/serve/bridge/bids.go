package bridge

import (
	"maps"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// readBids takes a bid that comes as text for the number that it spells. Any other text in the
// command's own bid is a CSS selector, as in Browser MCP.
func readBids(command map[string]any) map[string]any {
	keys := withNumericBids(command)
	if text, ok := keys["bid"].(string); ok && keys["selector"] == nil && strings.TrimSpace(text) != "" && !strings.Contains(text, "${") {
		keys["selector"] = text
		delete(keys, "bid")
	}
	return keys
}

// withNumericBids copies a command, a locator or an expectation.
func withNumericBids(fields map[string]any) map[string]any {
	fields = maps.Clone(fields)
	if text, ok := fields["bid"].(string); ok {
		if number, err := strconv.Atoi(strings.TrimSpace(text)); err == nil {
			fields["bid"] = number
		}
	}
	for _, key := range locatorPlaces {
		if fields[key] != nil {
			fields[key] = jsonvalue.MapObjects(fields[key], withNumericBids)
		}
	}
	return fields
}
