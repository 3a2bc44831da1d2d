package chrome

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/engine/packages"
	"github.com/flowctl/flowctl/internal/engine/proc"
	"github.com/flowctl/flowctl/internal/engine/scratch"
	"github.com/flowctl/flowctl/internal/fileio/download"
)

const (
	largestIndex   = 8 << 20
	largestBrowser = 4 << 30
)

// installTestingBuild works in a scratch folder and moves the browser into place
// last, so that Find never sees half of one, or one that does not run.
func (in installer) installTestingBuild(ctx context.Context) (string, error) {
	build, err := in.testingBuild(in.Shell)
	if err != nil {
		return "", err
	}
	version, url, err := in.latest(ctx, build)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(in.cache, 0o755); err != nil {
		return "", err
	}
	scratch.Sweep(in.cache)
	work, err := scratch.New(in.cache)
	if err != nil {
		return "", err
	}
	defer func() { _ = work.Remove() }()

	in.sayf("Downloading Chrome for Testing %s from %s", version, url)
	unpacked := filepath.Join(work.Dir, "unpacked")
	if err := in.fetchArchive(ctx, url, filepath.Join(work.Dir, "browser.zip"), unpacked); err != nil {
		return "", err
	}
	fresh := build
	fresh.dir = filepath.Join(unpacked, filepath.Base(build.dir))
	if _, err := proc.Resolve(fresh.path()); err != nil {
		return "", fmt.Errorf("%s in the archive %w", build.program, err)
	}
	if err := in.provideLibraries(ctx, fresh); err != nil {
		return "", err
	}
	in.allowSandbox(ctx, fresh)
	if err := ctx.Err(); err != nil {
		return "", err
	}
	if in.checkBuild(ctx, build) != nil {
		_ = os.Rename(build.dir, filepath.Join(work.Dir, "replaced"))
	}
	moveErr := os.Rename(fresh.dir, build.dir)
	if err := in.checkBuild(ctx, build); err != nil { // otherwise this or a concurrent install succeeded
		return "", errors.Join(moveErr, err)
	}
	return build.path(), nil
}

// checkBuild fails for a build that is missing, damaged or too old.
func (in installer) checkBuild(ctx context.Context, build testingBuild) error {
	if _, err := proc.Resolve(build.path()); err != nil {
		return err
	}
	return in.checkInstalled(ctx, build.path())
}

func (in installer) latest(ctx context.Context, build testingBuild) (version, url string, err error) {
	var text bytes.Buffer
	if err := download.To(ctx, &text, in.index, largestIndex, in.stall); err != nil {
		return "", "", err
	}
	var index struct {
		Channels map[string]struct {
			Version   string
			Downloads map[string][]struct{ Platform, URL string }
		}
	}
	if err := json.Unmarshal(text.Bytes(), &index); err != nil {
		return "", "", fmt.Errorf("%s is not the list of versions (is a proxy in the way?): %w", in.index, err)
	}
	stable := index.Channels["Stable"]
	for _, offer := range stable.Downloads[build.product] {
		if offer.Platform == build.platform {
			return stable.Version, offer.URL, nil
		}
	}
	return "", "", fmt.Errorf("%s lists no stable %s for %s", in.index, build.product, build.platform)
}

func (in installer) fetchArchive(ctx context.Context, url, archive, dir string) error {
	file, err := os.Create(archive)
	if err != nil {
		return err
	}
	if err := errors.Join(download.To(ctx, file, url, largestBrowser, in.stall), file.Close()); err != nil {
		return err
	}
	if err := unzip(ctx, archive, dir); err != nil {
		return fmt.Errorf("unpacking %s: %w", url, err)
	}
	return nil
}

// provideLibraries checks that a Linux build runs. On a bare Ubuntu it does not
// until the packages in the archive's deb.deps are installed.
func (in installer) provideLibraries(ctx context.Context, build testingBuild) error {
	if in.os != "linux" {
		return nil
	}
	runErr := tryRun(ctx, build.path())
	if runErr == nil {
		return nil
	}
	deps, err := os.ReadFile(filepath.Join(build.dir, "deb.deps"))
	if err != nil || !slices.Contains(in.distributions(), "debian") {
		return runErr
	}
	needs := strings.Join(strings.FieldsFunc(string(deps), func(r rune) bool { return r == '\n' || r == '\r' }), ", ")
	if err := in.installPackages(ctx, packages.Apt("satisfy", "--", needs)); err != nil {
		return errors.Join(runErr, err)
	}
	return tryRun(ctx, build.path())
}

func tryRun(ctx context.Context, program string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "--version")
	cmd.WaitDelay = time.Second
	output, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	details := proc.Excerpt(string(output), 4) + "\n" + remedy(string(output), nil)
	return fmt.Errorf("it does not run on this system (%w)%s", err, strings.TrimRight(details, "\n"))
}
