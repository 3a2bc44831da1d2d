package config

import (
	"os"
	"path/filepath"

	"github.com/flowctl/flowctl/internal/diag"
)

// Find returns the nearest flowctl.yaml or flowctl.yml in dir or above it, or "" if there is none.
func Find(dir string) string {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return ""
	}
	for {
		for _, name := range []string{"flowctl.yaml", "flowctl.yml"} {
			path := filepath.Join(dir, name)
			if info, err := os.Stat(path); err == nil && !info.IsDir() {
				return path
			}
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// Load reads a config file. The Config is nil if the problems include an error.
//
// ${env.X} expands from envFile (the --env-file flag), or if that is empty from the config's own
// env_file, and then from the process.
func Load(path, envFile string) (*Config, diag.List) {
	return nil, diag.List{{Message: "config: the loader is not written yet"}}
}
