package mcpserver

import (
	"regexp"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/serve/bridge"
)

var undefinedEnv = regexp.MustCompile(`: \$\{env\.[^}]+\} is not defined`)

type saveReply struct {
	entryReply
	// Replaced is set if the library had another text under the name.
	Replaced bool   `json:"replaced,omitempty"`
	Note     string `json:"note,omitempty"`
}

func (s *Server) save(name, source string) (*mcp.CallToolResult, error) {
	saved, err := s.service.Save(name, source)
	if err != nil {
		return nil, err
	}
	reply := saveReply{entryReply: replyOf(saved), Replaced: saved.Replaced}
	// A variable that this server was not given is no fault of a file that is meant for CI.
	reply.Warnings = slices.DeleteFunc(slices.Clone(saved.Warnings), undefinedEnv.MatchString)
	if names := envNames(source, saved); names != nil {
		reply.Note = "flowctl run needs " + strings.Join(names, ", ") + " in its environment or --env-file"
	}
	return jsonReply(reply)
}

// envNames also looks in the warnings, which know of subflows in other files.
func envNames(source string, saved bridge.Entry) []string {
	text := source + "\n" + strings.Join(undefinedEnv.FindAllString(strings.Join(saved.Warnings, "\n"), -1), "\n")
	var names []string
	for _, ref := range interpolate.Find(text) {
		if ref.Scope == "env" {
			names = append(names, ref.Path)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
