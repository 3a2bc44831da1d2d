package bridge

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-sourcemap/sourcemap"

	"github.com/flowctl/flowctl/schema"
)

// For one reply.
const (
	maxMappedScripts = 8
	maxMappingTime   = 5 * time.Second
)

var (
	// A page's own address is left alone, since asking for it again might change something.
	scriptPosition = regexp.MustCompile(`(https?://[^\s()?#]+\.(?:[cm]?[jt]sx?|vue|svelte)(?:\?[^\s()]*)?):(\d+):(\d+)`)
	mapComment     = regexp.MustCompile(`(?m)//[#@] *sourceMappingURL=(\S+)\s*$`)
)

// sourceMaps puts places in the source for those in scripts. It lasts for one reply, as a build may change them.
type sourceMaps struct {
	// fetch returns a body and its headers, or nothing.
	fetch    func(address string) (string, map[string]any)
	byScript map[string]*sourcemap.Consumer
}

// newSourceMaps fetches as an http step would, with the page's cookies and the service's rights.
func (s *Service) newSourceMaps(ctx context.Context, state *pageState) sourceMaps {
	deadline := time.Now().Add(maxMappingTime)
	return sourceMaps{byScript: map[string]*sourcemap.Consumer{}, fetch: func(address string) (string, map[string]any) {
		step, err := schema.NewStep(map[string]any{"do": "http", "url": address, "redirects": false, "max_wait_ms": max(time.Until(deadline).Milliseconds(), 1)})
		if err != nil || time.Now().After(deadline) {
			return "", nil
		}
		_, value := state.tab.Probe(ctx, step)
		response, _ := value.(map[string]any)
		body, _ := response["body"].(string)
		headers, _ := response["headers"].(map[string]any)
		return body, headers
	}}
}

func (m sourceMaps) follow(line string) string {
	return scriptPosition.ReplaceAllStringFunc(line, func(position string) string {
		parts := scriptPosition.FindStringSubmatch(position)
		if _, tried := m.byScript[parts[1]]; !tried && len(m.byScript) < maxMappedScripts {
			m.byScript[parts[1]] = m.load(parts[1])
		}
		row, _ := strconv.Atoi(parts[2])
		column, _ := strconv.Atoi(parts[3])
		if consumer := m.byScript[parts[1]]; consumer != nil {
			if file, _, row, column, ok := consumer.Source(row, column-1); ok && file != "" {
				return fmt.Sprintf("%.300s:%d:%d", file, row, column+1)
			}
		}
		return position
	})
}

// load takes a map only from the script itself or from its origin.
func (m sourceMaps) load(script string) *sourcemap.Consumer {
	source, headers := m.fetch(script)
	named, _ := headers["sourcemap"].(string)
	if comments := mapComment.FindAllStringSubmatch(source, -1); named == "" && comments != nil {
		named = comments[len(comments)-1][1]
	}
	var content []byte
	base, err := url.Parse(script)
	if _, inline, isInline := strings.Cut(named, ";base64,"); isInline && strings.HasPrefix(named, "data:") {
		content, _ = base64.StdEncoding.DecodeString(inline) // Parse refuses what is left of a bad one.
	} else if err == nil && named != "" {
		if base, err = base.Parse(named); err == nil && originOf(base.String()) == originOf(script) {
			text, _ := m.fetch(base.String())
			content, script = []byte(text), base.String()
		}
	}
	consumer, err := sourcemap.Parse(script, content)
	if err != nil {
		return nil
	}
	return consumer
}

// followLogs changes the result of a plog command. Only an error's places are worth the requests.
func (m sourceMaps) followLogs(result any) {
	fields, _ := result.(map[string]any)
	items, _ := fields["items"].([]any)
	for _, item := range items {
		entry, _ := item.(map[string]any)
		if entry["level"] != "error" {
			continue
		}
		if at, ok := entry["at"].(string); ok {
			entry["at"] = m.follow(at)
		}
		stack, _ := entry["stack"].([]any)
		for i, frame := range stack {
			line, _ := frame.(string)
			stack[i] = m.follow(line)
		}
	}
}
