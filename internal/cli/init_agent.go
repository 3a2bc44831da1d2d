package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/project"
)

const (
	mcpConfig = ".mcp.json"
	skillFile = ".claude/skills/flowctl/SKILL.md"
)

// members keeps the values of a JSON object as they were written.
type members = map[string]json.RawMessage

// mcpServers is a .mcp.json, taken apart as far as flowctl's own entry.
type mcpServers struct {
	file, servers, own members
	args               []string
}

func (a *app) initForAgent() error {
	// A file that cannot be added to stops it before anything is written.
	config, err := readMCPConfig()
	if err != nil {
		return err
	}
	skill, _ := starter.ReadFile("starter/SKILL.md") // It is embedded.
	if err := a.create(skillFile, skill); err != nil {
		return environment(err)
	}
	if err := a.initProject(); err != nil {
		return environment(err)
	}
	program, err := os.Executable()
	if err != nil {
		return environment(fmt.Errorf("find flowctl's own path: %w", err))
	}
	// A client starts its servers in a folder of its own choice.
	configPath := project.Find(".")
	config.setFlag("--config", configPath)
	config.setFlag("--flows-dir", filepath.Join(filepath.Dir(configPath), project.DefaultFlows))
	if err := fileio.Write(mcpConfig, config.with(program)); err != nil {
		return environment(fmt.Errorf("cannot write %s: %w", mcpConfig, fileio.SystemCause(err)))
	}
	say(a.stdout, "\nflowctl is in %s. Start your agent in this folder.", mcpConfig)
	return nil
}

func readMCPConfig() (*mcpServers, error) {
	config := &mcpServers{}
	data, err := fileio.ReadSource(mcpConfig)
	if errors.Is(err, fs.ErrNotExist) {
		return config, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", mcpConfig, fileio.SystemCause(err))
	}
	text, problem := fileio.Decode(mcpConfig, data)
	if problem != nil {
		return nil, problem
	}
	parse := func(what string, source []byte, into any) {
		if err != nil || len(bytes.TrimSpace(source)) == 0 {
			return
		}
		err = json.Unmarshal(source, into)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("%s:%d: %w; nothing was changed", mcpConfig, 1+bytes.Count(source[:syntax.Offset], []byte("\n")), err)
		} else if err != nil {
			err = fmt.Errorf("%s: %s; nothing was changed", mcpConfig, what)
		}
	}
	parse("it must hold an object", []byte(text), &config.file)
	parse("mcpServers must be an object", config.file["mcpServers"], &config.servers)
	parse("the server flowctl must be an object", config.servers["flowctl"], &config.own)
	parse("flowctl's args must be a list of strings", config.own["args"], &config.args)
	return config, err
}

// setFlag leaves the other arguments of an earlier entry as they are.
func (m *mcpServers) setFlag(name, value string) {
	if !slices.Contains(m.args, "mcp") {
		m.args = append([]string{"mcp"}, m.args...)
	}
	if i := slices.Index(m.args, name); i >= 0 && i+1 < len(m.args) {
		if name == "--flows-dir" && isFolder(m.args[i+1]) {
			value, _ = filepath.Abs(m.args[i+1]) // The working directory was found before.
		}
		m.args[i+1] = value
	} else {
		m.args = append(m.args, name, value)
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (m *mcpServers) with(program string) []byte {
	raw := func(value any) json.RawMessage { return json.RawMessage(jsonvalue.Literal(value)) }
	own := jsonvalue.Merged(m.own, members{"command": raw(program), "args": raw(m.args)})
	file := jsonvalue.Merged(m.file, members{"mcpServers": raw(jsonvalue.Merged(m.servers, members{"flowctl": raw(own)}))})
	var out bytes.Buffer
	_ = json.Indent(&out, raw(file), "", "  ") // It was just encoded.
	return append(out.Bytes(), '\n')
}
