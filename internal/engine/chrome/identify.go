package chrome

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/engine/proc"
)

// unknownProgramWait is how long a program that shows no sign of being Chromium has to answer on the pipe,
// and then to print its version.
const unknownProgramWait = 3 * time.Second

var (
	chromiumName = regexp.MustCompile(`(?i)chrom|msedge|microsoft.edge|headless.shell|brave|vivaldi|opera\b`)
	shellComment = regexp.MustCompile(`(?m)(^|\s)#.*`)
	otherName    = regexp.MustCompile(`(?i)^(firefox|safari)`)
)

// Identify waits for the browser's first answer, and returns its product and version. It fails for a browser
// that is too old, and within seconds for a program of another kind. Pass its error through Explain.
func (p *Process) Identify(ctx context.Context) (string, error) {
	if !looksLikeChromium(p.Path) {
		if err := p.checkUnknownProgram(ctx); err != nil {
			return "", err
		}
	}
	var about struct{ Product string }
	if err := p.Conn.Call(ctx, "", "Browser.getVersion", nil, &about); err != nil {
		return "", err
	}
	if err := checkVersion(p.Path, about.Product); err != nil && !p.Shell {
		return "", withUpdateAdvice(err)
	}
	return about.Product, nil
}

// looksLikeChromium earns a program all of the caller's patience: from a cold disk, Chrome may need most
// of a minute. A script is judged by what it starts.
func looksLikeChromium(path string) bool {
	if script := launcherScript(path); script != "" {
		return chromiumName.MatchString(shellComment.ReplaceAllString(script, ""))
	}
	target, _ := filepath.EvalSymlinks(path)
	return chromiumName.MatchString(filepath.Base(path) + " " + filepath.Base(target))
}

func (p *Process) checkUnknownProgram(ctx context.Context) error {
	brief, cancel := context.WithTimeout(ctx, unknownProgramWait)
	defer cancel()
	if p.Conn.Call(brief, "", "Browser.getVersion", nil, nil) == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	said := thisHost().askVersion(ctx, p.Path, unknownProgramWait)
	if majorVersion(said) != 0 || p.Conn.Received() > 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	what := "it does not answer on the debugging pipe"
	if state := p.tree.State(); state != nil {
		if remedy(p.tree.Output(), nil) != "" {
			return nil // A browser failed behind it, which Explain tells.
		}
		what = fmt.Sprintf("it ended (%s) without answering on the debugging pipe", state)
	}
	if first, _, _ := strings.Cut(strings.TrimSpace(said), "\n"); first != "" {
		what += ". To --version it says:" + proc.Excerpt(first, 1)
	}
	return notChromium(p.Path, what)
}

// checkName refuses other browsers before they start: they would ignore the flags and open the user's own profile.
func checkName(path string) error {
	if name := otherName.FindString(filepath.Base(path)); name != "" {
		return notChromium(path, "it is "+name)
	}
	return nil
}

func notChromium(path, reason string) error {
	return &explained{message: path + " is not Chrome, Chromium or Edge: " + reason + "\n" + OtherBrowser}
}
