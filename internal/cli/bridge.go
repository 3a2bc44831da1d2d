package cli

import "github.com/spf13/cobra"

func (a *app) bridgeCommands() []*cobra.Command { return nil }
