// Command flowctl runs browser tests written as YAML flows.
package main

import (
	"os"

	"github.com/flowctl/flowctl/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args, os.Stdout, os.Stderr)) }
