package cli

import (
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	extension "github.com/flowctl/flowctl/chrome-extension"
	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/engine/extensionid"
)

func (a *app) extensionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "extension DIR",
		Short: "Write the extension for your own Chrome",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := extension.WriteOwn(args[0]); err != nil {
				return environment(err)
			}
			if err := extensionid.Register(args[0]); err != nil {
				a.warn(fmt.Errorf("brokers will not know this folder (%w); start them with --allow-extension and the id that Chrome shows", err))
			}
			say(a.stdout, "Wrote the extension to %s.\nIn chrome://extensions turn on Developer mode, choose Load unpacked and pick that folder.\n"+
				"Then allow a site in the extension's popup, and start `flowctl serve` or `flowctl mcp`.", diag.Harmless(args[0]))
			return nil
		},
	}
}

// extensionCheck returns the broker's test of an id. It tells of each refusal once, since an extension keeps dialling.
func (a *app) extensionCheck(allowed []string) (func(id string) bool, error) {
	for _, id := range allowed {
		if !extensionid.Valid(id) {
			return nil, fmt.Errorf("--allow-extension: %q is not an id; chrome://extensions shows one as 32 letters from a to p", id)
		}
	}
	var told sync.Map
	return func(id string) bool {
		if slices.Contains(allowed, id) || extensionid.IsRegistered(id) {
			return true
		}
		if extensionid.Valid(id) {
			if _, again := told.LoadOrStore(id, true); !again {
				say(a.stderr, "flowctl: refused the extension %s; if it is flowctl's, run `flowctl extension DIR` on its folder, or give --allow-extension %[1]s", id)
			}
		}
		return false
	}, nil
}
