package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
)

const searchChunk = 64 << 10

// checkDownloads checks either the download keys under not, or the others.
func (s *stepRun) checkDownloads(ctx context.Context, e *expectation, negated bool) *failure {
	for _, check := range e.downloads {
		if check.negated == negated {
			if f := s.checkDownload(ctx, e, check); f != nil {
				return f.at(check.path...)
			}
		}
	}
	return nil
}

func (s *stepRun) checkDownload(ctx context.Context, e *expectation, check ownCheck) *failure {
	wanted := check.fields.child("download")
	begun, f := s.awaitDownloads(ctx, e, check.negated)
	if f != nil {
		return f
	}
	deadline := e.deadline
	if e.isCondition() && check.negated {
		deadline = time.Now().Add(millis(s.command("", nil).MaxMS))
	}
	for late := false; ; {
		downloads, changed := s.page.newDownloads()
		match, pending, err := findDownload(downloads, wanted)
		pending = pending || len(downloads) < begun
		switch {
		case err != nil:
			return failf("the download cannot be read: %v", err)
		case match != nil && !check.negated:
			if e.key == "expect" {
				s.attachDownload(*match)
			}
			return nil
		case check.negated && match == nil && !pending:
			return nil
		case check.negated && match != nil:
			return unmet("there is a download that should not be", "no "+describeWanted(wanted), describeDownloads(downloads, wanted))
		case late && check.negated:
			// One that is still arriving might match, so it decides neither a check nor a condition.
			f := failf("a download that might match has not finished")
			f.Expected, f.Seen = "no "+describeWanted(wanted), describeDownloads(downloads, wanted)
			return f
		case late:
			return unmet("no such download finished", "a "+describeWanted(wanted), describeDownloads(downloads, wanted))
		}
		select {
		case <-changed:
		case <-time.After(time.Until(deadline)):
			late = true
		case <-ctx.Done():
			return ended(ctx)
		}
	}
}

// awaitDownloads has the page say how many downloads have begun. Before a negation it waits for those that were asked for.
func (s *stepRun) awaitDownloads(ctx context.Context, e *expectation, negated bool) (begun int, f *failure) {
	if _, changed := s.page.session.Downloads(); changed == nil {
		return 0, failf("flowctl cannot see the downloads of your own Chrome")
	}
	command := s.command("await_downloads", keys{"negated": negated})
	if e.key == "expect" {
		command.MaxMS = msUntil(e.deadline)
	}
	reply, f := s.send(ctx, command, 0)
	_ = json.Unmarshal(reply.Data, &begun) // A failure has no data.
	return begun, f
}

// findDownload also reports whether one that may yet match is under way.
func findDownload(downloads []wire.Download, wanted keys) (match *wire.Download, pending bool, err error) {
	for _, download := range downloads {
		if download.Cancelled || wanted.has("name") && normalise(download.Name) != normalise(wanted.text("name")) {
			continue
		}
		if !download.Finished {
			pending = true
			continue
		}
		if found, err := fileContains(download.Path, wanted.text("contains")); found || err != nil {
			return &download, false, err
		}
	}
	return nil, pending, nil
}

// fileContains reads in chunks, since a download may be of any size.
func fileContains(path, text string) (bool, error) {
	if text == "" {
		return true, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer func() { _ = file.Close() }()
	window, kept := make([]byte, len(text)+searchChunk), 0
	for {
		n, err := io.ReadFull(file, window[kept:])
		switch {
		case bytes.Contains(window[:kept+n], []byte(text)):
			return true, nil
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return false, nil
		case err != nil:
			return false, err
		}
		kept = copy(window, window[searchChunk:])
	}
}

func describeWanted(wanted keys) string {
	text := "download"
	if wanted.has("name") {
		text += " named " + jsonvalue.Literal(wanted.text("name"))
	}
	if wanted.has("contains") {
		text += " containing " + jsonvalue.Literal(wanted.text("contains"))
	}
	return text
}

func describeDownloads(downloads []wire.Download, wanted keys) string {
	if len(downloads) == 0 {
		return "no download since the last action"
	}
	lines := make([]string, len(downloads))
	for i, download := range downloads {
		lines[i] = jsonvalue.Literal(download.Name)
		switch {
		case download.Cancelled:
			lines[i] += ", cancelled"
		case !download.Finished:
			lines[i] += ", not finished"
		case wanted.has("contains"):
			start, _ := fileio.ReadAtMost(download.Path, keptBytes) // What cannot be read holds nothing to show.
			lines[i] += ", holding " + jsonvalue.Literal(string(start))
		}
	}
	return strings.Join(lines, "\n")
}

func (s *stepRun) attachDownload(download wire.Download) {
	if s.scope.artifacts == "" {
		return
	}
	file, err := os.Open(download.Path)
	if err != nil {
		s.record.warn("the download was not saved: " + err.Error())
		return
	}
	defer func() { _ = file.Close() }()
	name := s.scope.secrets.maskerFor(s.record.shortSecrets)(download.Name)
	extension := filepath.Ext(name)
	path, err := s.scope.artifacts.save(s.fileStem(strings.TrimSuffix(name, extension)), extension, file)
	if err != nil {
		s.record.warn("an attachment was not saved: " + err.Error())
		return
	}
	s.record.Attachments = append(s.record.Attachments, path)
}
