// Package recorder turns what a person does in a browser into a flow. The extension follows the
// input and chooses the steps; this package starts it, reads them and writes them.
package recorder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/wire"
)

const (
	openTimeout = 30 * time.Second
	pollTime    = 10 * time.Second
	// answerGrace is how much longer than it was asked to wait the extension may take.
	answerGrace = 30 * time.Second
)

// Recorder follows one session. Calls must not overlap.
type Recorder struct {
	session  wire.Session
	revision int
}

// Start begins to record a new session, and opens url in it. An empty testIDAttribute means the default one.
func Start(ctx context.Context, session wire.Session, url, testIDAttribute string) (*Recorder, error) {
	r := &Recorder{session: session, revision: -1}
	for _, command := range []wire.Command{
		{Action: "configure", Args: map[string]any{"testid_attribute": testIDAttribute}},
		{Action: "watch"}, // for the toolbox's list of API calls
		{Action: "record_start"},
	} {
		if _, err := r.do(ctx, command); err != nil {
			return nil, err
		}
	}
	open := wire.Command{Action: "nav", Args: map[string]any{"url": url, "wait_until": "commit"}, MaxMS: openTimeout.Milliseconds()}
	reply, err := r.do(ctx, open)
	// A page that greets with a dialog answers nothing until the person has.
	if err != nil && (reply.Failure == nil || !strings.HasPrefix(reply.Failure.Message, "the page is not responding")) {
		return nil, err
	}
	return r, nil
}

// Next waits a while for the recording to change, and returns it either way.
func (r *Recorder) Next(ctx context.Context) (Recording, error) {
	return r.read(ctx, map[string]any{"revision": r.revision}, pollTime)
}

// Current returns the recording once every page listens and has reported, or the timeout has passed.
func (r *Recorder) Current(ctx context.Context, timeout time.Duration) (Recording, error) {
	return r.read(ctx, nil, timeout)
}

func (r *Recorder) read(ctx context.Context, args map[string]any, wait time.Duration) (Recording, error) {
	reply, err := r.do(ctx, wire.Command{Action: "record_read", Args: args, WaitMS: wait.Milliseconds()})
	if err != nil {
		return Recording{}, err
	}
	var read struct {
		Recording
		Revision int
	}
	if err := json.Unmarshal(reply.Data, &read); err != nil {
		return Recording{}, fmt.Errorf("read the recording: %w", err)
	}
	r.revision = read.Revision
	return read.Recording, nil
}

func (r *Recorder) do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(command.WaitMS+command.MaxMS)*time.Millisecond+answerGrace)
	defer cancel()
	reply, err := r.session.Do(ctx, command)
	if err == nil && reply.Failure != nil {
		err = errors.New(strings.Join(append([]string{reply.Failure.Message}, reply.Failure.Details...), "; "))
	}
	return reply, err
}
