package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"
)

const (
	giteaPassword = "correct-horse-9"
	// tokenVariable gives the tests the administrator's API token.
	tokenVariable = "GITEA_TOKEN"
)

// startGitea runs the server of examples/gitea, which all contenders share. Its start is not timed.
func startGitea(ctx context.Context) (url string, stop func(), err error) {
	if _, err := exec.LookPath("gitea"); err != nil {
		return "", nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	listener.Close()

	ctx, cancel := context.WithCancel(ctx)
	server := exec.CommandContext(ctx, "../examples/gitea/start.sh")
	server.Env = append(os.Environ(), "GITEA_PORT="+port, "GITEA_PASSWORD="+giteaPassword)
	server.Cancel, server.WaitDelay = func() error { return server.Process.Signal(os.Interrupt) }, 15*time.Second
	stop = func() {
		cancel()
		_ = server.Wait() // It reports the interrupt.
	}
	url = "http://localhost:" + port
	if err = server.Start(); err == nil {
		err = shareToken(ctx, url)
	}
	if err != nil {
		stop()
	}
	return url, stop, err
}

// shareToken asks until the server is up.
func shareToken(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for {
		token, err := newToken(ctx, url)
		if err == nil {
			return os.Setenv(tokenVariable, "token "+token)
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("getting a token of Gitea: %w", err)
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func newToken(ctx context.Context, url string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url+"/api/v1/users/keeper/tokens", strings.NewReader(`{"name": "bench", "scopes": ["all"]}`))
	if err != nil {
		return "", err
	}
	request.SetBasicAuth("keeper", giteaPassword)
	request.Header.Set("Content-Type", "application/json")
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusCreated {
		return "", errors.New(reply.Status)
	}
	var token struct{ SHA1 string }
	err = json.NewDecoder(reply.Body).Decode(&token)
	return token.SHA1, err
}
