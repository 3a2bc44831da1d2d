// Package bridge runs live commands and flows on the broker's pages, for HTTP, MCP and the client commands.
// A process has one Service. Pages are shared between processes; the library, runs and rights are not.
package bridge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/flowctl/flowctl/broker"
	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/engine/extensionid"
	"github.com/flowctl/flowctl/internal/link/peer"
	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/internal/wait"
	"github.com/flowctl/flowctl/project"
)

// Options set up a Service.
type Options struct {
	// Port, Token and Extensions are the broker's.
	Port       int
	Token      string
	Extensions extensionid.Set
	// FlowsDir is the library, as an absolute path. It and AllowDirs hold all the files that may be read.
	FlowsDir  string
	AllowDirs []string
	// Env holds all that ${env.X} may read.
	Env map[string]string
	Config
	// Reload, if set, is asked before each command and flow for what replaces the Config, or nil if
	// nothing has changed. Its calls do not overlap.
	Reload func() (*Config, error)
	// Project, if set, loads the project for a run of the suite, with some overrides changed.
	Project func(adjust func(*project.Overrides)) (*project.Project, error)
}

// Service is safe for concurrent use.
type Service struct {
	options Options
	// config stands in for the part of options that can change.
	config atomic.Pointer[Config]
	pages  *registry.Registry
	masker secret.Masker
	// life ends on Close, which waits for work.
	life context.Context
	end  context.CancelFunc
	work sync.WaitGroup
	// opening is held while a first page is opened, and launching while the browser starts.
	opening, launching sync.Mutex
	browser            *browser.Browser
	// engine is that of browser. It can be read while another starts.
	engine       atomic.Pointer[string]
	launchedWith browser.Options
	// saving is held while a file of the library is changed, and reloading during Reload.
	saving, reloading sync.Mutex
	suites            suites

	mu sync.Mutex
	// At most one of host and guest is set.
	host   *broker.Broker
	guest  *peer.Guest
	port   int
	states map[string]*pageState
	runs   []*Run
	kept   []keptPage
	// lastActedOn is the page of the latest command that an export would have.
	lastActedOn string
}

// New returns a service that has no broker yet: call Host, Join or Share.
func New(options Options) *Service {
	s := &Service{options: options, port: options.Port, pages: new(registry.Registry), states: map[string]*pageState{}}
	s.life, s.end = context.WithCancel(context.Background())
	s.suites.turn = make(chan struct{}, 1)
	s.adopt(options.Config)
	return s
}

// Close cancels the runs, waits for their teardown until patience ends, and stops the broker and the browser.
func (s *Service) Close(patience context.Context) error {
	s.mu.Lock()
	s.end()
	s.mu.Unlock()
	select {
	case <-wait.Go(s.work.Wait):
	case <-patience.Done():
	}

	var errs []error
	s.mu.Lock()
	if s.host != nil {
		errs = append(errs, s.host.Close())
	}
	if s.guest != nil {
		s.guest.Close()
	}
	for _, state := range s.states {
		state.tab.Close()
	}
	s.mu.Unlock()
	errs = append(errs, s.suites.close(patience))
	s.launching.Lock()
	defer s.launching.Unlock()
	if s.browser != nil {
		errs = append(errs, s.browser.Close())
	}
	return errors.Join(errs...)
}

// refusal is an error that knows its HTTP status.
type refusal struct {
	status int
	error
}

func (r refusal) Unwrap() error { return r.error }

func refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Errorf(format, args...)}
}

func badInput(format string, args ...any) error {
	return refuse(http.StatusBadRequest, format, args...)
}

var errClosing = refuse(http.StatusServiceUnavailable, "flowctl is shutting down")

func statusOf(err error) int {
	if r, ok := errors.AsType[refusal](err); ok {
		return r.status
	}
	return http.StatusInternalServerError
}
