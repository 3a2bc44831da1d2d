// Package download fetches a file over HTTP, within limits of size and silence.
package download

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// To lets a slow download take as long as it needs, but not a stalled one.
func To(ctx context.Context, to io.Writer, url string, limit int64, stall time.Duration) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(stall, func() { cancel(fmt.Errorf("nothing arrived for %s", stall)) })
	defer watchdog.Stop()
	err := get(ctx, url, io.MultiWriter(to, onWrite(func() { watchdog.Reset(stall) })), limit)
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return fmt.Errorf("downloading %s: %w", url, err)
}

type onWrite func()

func (notify onWrite) Write(p []byte) (int, error) {
	notify()
	return len(p), nil
}

func get(ctx context.Context, url string, to io.Writer, limit int64) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	req.Close = true
	reply, err := http.DefaultClient.Do(req)
	if err != nil {
		return errors.Unwrap(err) // the wrapper only repeats the URL
	}
	defer func() { _ = reply.Body.Close() }()
	if reply.StatusCode != http.StatusOK {
		return fmt.Errorf("status %d", reply.StatusCode)
	}
	n, err := io.Copy(to, io.LimitReader(reply.Body, limit+1))
	if n > limit {
		return fmt.Errorf("it is larger than %d MB", limit>>20)
	}
	return err
}
