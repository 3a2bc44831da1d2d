package cli

import (
	"io"
	"os"
	"runtime"

	"golang.org/x/term"

	"github.com/flowctl/flowctl/reporters"
)

// consoleOptions returns what w can show.
func consoleOptions(w io.Writer) reporters.ConsoleOptions {
	file, ok := w.(*os.File)
	// Windows' old console prints escape codes as text; the terminals that obey them set one of these.
	plainWindows := runtime.GOOS == "windows" && os.Getenv("WT_SESSION")+os.Getenv("TERM_PROGRAM") == ""
	if !ok || plainWindows || os.Getenv("TERM") == "dumb" || !term.IsTerminal(int(file.Fd())) {
		return reporters.ConsoleOptions{}
	}
	options := reporters.ConsoleOptions{Color: os.Getenv("NO_COLOR") == ""}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && os.Getenv("CI") == "" {
		options.Width = width
	}
	return options
}
