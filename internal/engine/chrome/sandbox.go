package chrome

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"time"
)

// sandboxConfigured is how Chrome's setup.exe exits when it succeeds.
const sandboxConfigured = 78

// allowSandbox lets Chrome for Testing's sandboxed processes read its folder on Windows, as an installer would.
// A failure is only a warning: the folder may allow it already.
func (in installer) allowSandbox(ctx context.Context, build testingBuild) {
	if in.os != "windows" || in.Shell {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	err := exec.CommandContext(ctx, filepath.Join(build.dir, "setup.exe"), "--configure-browser-in-directory="+build.dir).Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); err == nil || ok && exit.ExitCode() == sandboxConfigured {
		return
	}
	in.sayf("warning: setup.exe could not give the sandbox access to the browser's folder (%v). If the browser does not start, install Google Chrome.", err)
}
