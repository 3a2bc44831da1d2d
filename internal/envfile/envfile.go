// Package envfile reads dotenv files.
package envfile

import (
	"os"

	"github.com/flowctl/flowctl/internal/diag"
)

// Env holds the variables of an env file. The nil Env holds none.
type Env map[string]string

// Lookup returns a variable of the file, else of the process. PWD comes only from the file: there
// it means a password, in the process a folder.
func (e Env) Lookup(name string) (string, bool) {
	if value, ok := e[name]; ok || name == "PWD" {
		return value, ok
	}
	return os.LookupEnv(name)
}

// Read reads an env file. The problems never quote a value.
func Read(path string) (Env, diag.List) {
	return nil, diag.List{{Message: "envfile: the reader is not written yet"}}
}
