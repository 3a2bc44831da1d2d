package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/wire"
	"github.com/flowctl/flowctl/runner/internal/imagediff"
)

const (
	picturePause = 100 * time.Millisecond
	// minShots is how many pictures a page gets to show that it is steady, however short the wait.
	minShots = 3
)

// pictureCheck is one screenshot expectation under way.
type pictureCheck struct {
	*stepRun
	check    ownCheck
	deadline time.Time
	// path is the baseline's, and shown is how users know it.
	path, shown string
	baseline    []byte
	// actual is the latest picture, and diff how it differs.
	actual []byte
	diff   imagediff.Diff
}

func (s *stepRun) checkPicture(ctx context.Context, e *expectation, check ownCheck) *failure {
	file := s.baselineFile(check.fields.text("screenshot"))
	c := &pictureCheck{stepRun: s, check: check, deadline: e.deadline, path: filepath.FromSlash(file), shown: file}
	if flow := s.scope.flow; flow != nil {
		c.path, c.shown = filepath.Join(flow.Dir, c.path), path.Join(path.Dir(flow.File), file)
	}
	mayUpdate := s.scope.options.UpdateSnapshots && e.key == "expect" && !check.negated && !s.player.probing

	var err error
	if c.path, err = s.step.Readable(c.path); err != nil {
		return failf("cannot use the baseline %s: %v", c.shown, err)
	}
	if c.baseline, err = os.ReadFile(c.path); errors.Is(err, fs.ErrNotExist) {
		return c.withoutBaseline(ctx, mayUpdate)
	} else if err != nil {
		return failf("the baseline cannot be read: %v", err)
	}
	if f := c.awaitDocument(ctx, e.isCondition()); f != nil {
		return f
	}
	f := c.await(ctx)
	if f == nil {
		f = c.hold(ctx, millis(e.holdMS))
	} else if mayUpdate && c.actual != nil && ctx.Err() == nil && !f.final {
		return c.writeBaseline()
	}
	if f != nil && f.unmet && e.key == "expect" && c.actual != nil {
		c.attachPictures()
	}
	return f
}

// baselineFile is relative to the flow's folder. Projects, engines and platforms draw differently, so each has its own.
func (s *stepRun) baselineFile(name string) string {
	folder := "snapshots"
	if flow := s.scope.flow; flow != nil {
		folder = fileio.Stem(flow.File) + "-snapshots"
	}
	name = fileio.SafeName(strings.TrimSuffix(name, ".png"))
	if s.scope.project != "" {
		name += "-" + fileio.SafeName(s.scope.project)
	}
	if s.scope.engine != chromium {
		name += "-" + fileio.SafeName(s.scope.engine)
	}
	return folder + "/" + name + "-" + runtime.GOOS + ".png"
}

func (c *pictureCheck) withoutBaseline(ctx context.Context, mayUpdate bool) *failure {
	if f := c.steadyShot(ctx); f != nil {
		f.unmet = false
		return f
	}
	if mayUpdate {
		return c.writeBaseline()
	}
	c.attachPictures()
	f := failf("there is no baseline at %s", c.shown)
	f.Details = []string{"fix: run with --update-snapshots, look at the picture and commit it"}
	return f
}

// awaitDocument keeps a page that is still arriving, and so differs from any baseline, from deciding a negation or a condition.
func (c *pictureCheck) awaitDocument(ctx context.Context, isCondition bool) *failure {
	if !c.check.negated && !isCondition {
		return nil
	}
	command := c.command("await_document", keys{"condition": isCondition})
	command.Target, command.MaxMS = c.check.fields.child("element"), msUntil(c.deadline)
	_, f := c.send(ctx, command, longWaitMS*time.Millisecond)
	return f
}

// await looks until the check holds or the deadline has passed.
func (c *pictureCheck) await(ctx context.Context) *failure {
	var mismatch *failure
	for {
		f := c.steadyShot(ctx)
		if f != nil && f.unmet && mismatch != nil {
			// Time ran out during a change; the last steady picture says more.
			return mismatch
		}
		if f != nil {
			return f
		}
		if mismatch = c.compare(); mismatch == nil || !mismatch.unmet || !time.Now().Before(c.deadline) {
			return mismatch
		}
		if f := pause(ctx, min(picturePause, time.Until(c.deadline))); f != nil {
			return f
		}
	}
}

func (c *pictureCheck) hold(ctx context.Context, duration time.Duration) *failure {
	for end := time.Now().Add(duration); time.Now().Before(end); {
		f := pause(ctx, min(picturePause, time.Until(end)))
		if f != nil {
			return f
		}
		if c.actual, f = c.shot(ctx); f != nil {
			return f
		}
		if f := c.compare(); f != nil {
			f.Message = "did not hold: " + f.Message
			return f
		}
	}
	return nil
}

// steadyShot sets actual once two pictures in a row are the same.
func (c *pictureCheck) steadyShot(ctx context.Context) *failure {
	var previous []byte
	for shots := 1; ; shots++ {
		png, f := c.shot(ctx)
		switch {
		case f != nil:
			c.actual = nil
			return f
		case bytes.Equal(png, previous):
			c.actual = png
			return c.requireUnmasked()
		case shots >= minShots && !time.Now().Before(c.deadline):
			f := unmet("the page never stood still", "two pictures in a row that are the same", "a change in every picture")
			f.Details = []string{"fix: cover what moves with mask"}
			return f
		case shots > 1:
			if f := pause(ctx, picturePause); f != nil {
				return f
			}
		}
		previous = png
	}
}

// requireUnmasked refuses a picture of which so little shows that no page could fail the check.
func (c *pictureCheck) requireUnmasked() *failure {
	if !c.check.fields.has("mask") {
		return nil
	}
	showing, err := imagediff.Unmasked(c.actual)
	allowed, _ := c.check.fields["max_diff"].(float64)
	if err != nil || !withinMaxDiff(showing, allowed) {
		return failureOf(err)
	}
	c.actual = nil
	f := failf("the mask leaves nothing to compare")
	f.Details = []string{"fix: mask what changes, not a holder that covers the picture"}
	return f
}

func (c *pictureCheck) shot(ctx context.Context) ([]byte, *failure) {
	args := c.check.fields.only("mask")
	args["steady"] = true
	command := c.command("screenshot", args)
	command.Target, command.WaitMS = c.check.fields.child("element"), msUntil(c.deadline)
	return c.capture(ctx, command)
}

func (s *stepRun) capture(ctx context.Context, command wire.Command) ([]byte, *failure) {
	reply, f := s.send(ctx, command, 0)
	if f != nil {
		return nil, f
	}
	var png []byte
	if err := json.Unmarshal(reply.Data, &png); err != nil || len(png) == 0 {
		return nil, failf("the browser sent no picture")
	}
	return png, nil
}

func (c *pictureCheck) compare() *failure {
	var err error
	if c.diff, err = imagediff.Compare(c.baseline, c.actual); err != nil {
		return failf("cannot compare with %s: %v", c.shown, err)
	}
	allowed, _ := c.check.fields["max_diff"].(float64)
	switch same := !c.diff.SizeMismatch && withinMaxDiff(c.diff, allowed); {
	case same && c.check.negated:
		return unmet("the picture matches its baseline", "a picture other than "+c.shown, "the same picture")
	case !same && !c.check.negated:
		return unmet("the picture differs from its baseline", c.shown, c.diff.String())
	}
	return nil
}

// withinMaxDiff takes a limit below 1 as a share of the picture, and any other as a number of pixels.
func withinMaxDiff(diff imagediff.Diff, limit float64) bool {
	if limit < 1 {
		return diff.Share <= limit
	}
	return float64(diff.Pixels) <= limit
}

func (c *pictureCheck) attachPictures() {
	c.record.Visual = c.attachVisual(c.baseline, c.actual, c.diff.PNG)
	if !c.check.negated {
		c.record.Visual.Baseline = c.path
	}
}

func (c *pictureCheck) writeBaseline() *failure {
	if err := fileio.Write(c.path, c.actual); err != nil {
		return failf("the baseline cannot be written: %v", err)
	}
	c.record.warn("wrote the baseline " + c.shown)
	return nil
}
