package config

import (
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// values is a map that has passed the schema. Its methods return the zero value for a missing key.
type values map[string]any

func (v values) text(key string) string {
	text, _ := v[key].(string)
	return text
}

func (v values) flag(key string) bool { return v[key] == true }

func (v values) number(key string) int {
	number, _ := v[key].(float64)
	return int(number)
}

func (v values) duration(key string) time.Duration {
	length, _ := time.ParseDuration(v.text(key))
	return length
}

func (v values) object(key string) map[string]any {
	object, _ := v[key].(map[string]any)
	return object
}

func (v values) texts(key string) []string { return jsonvalue.List[string](v[key]) }
