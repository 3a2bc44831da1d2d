package bridge

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"

	"github.com/flowctl/flowctl/browser"
	"github.com/flowctl/flowctl/internal/registry"
	"github.com/flowctl/flowctl/internal/wire"
)

// maxKeptPages is how many pages of failed runs stay open, if somebody has gone on in the older ones.
const maxKeptPages = 5

// Launch starts the managed browser with one page, at an address if one is given.
func (s *Service) Launch(ctx context.Context, address string) error {
	id, err := s.openPage(ctx, registry.Launched)
	if err != nil || address == "" {
		return err
	}
	outcome, err := s.Call(ctx, id, map[string]any{"action": "nav", "url": address}, maxCallTime)
	if err == nil && !outcome.OK {
		return errors.New(outcome.Error)
	}
	return err
}

func (s *Service) openPage(ctx context.Context, mode registry.Mode) (string, error) {
	session, err := s.openSession(ctx)
	if err != nil {
		return "", err
	}
	return s.pages.Add(session, mode, "about:blank").ID, nil
}

// openSession returns a clean session whose logs are kept from its first page on.
func (s *Service) openSession(ctx context.Context) (wire.Session, error) {
	managed, err := s.managedBrowser()
	if err != nil {
		return nil, err
	}
	session, err := managed.Open(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := session.Do(ctx, wire.Command{Action: "watch"}); err != nil {
		session.Release(false)
		return nil, err
	}
	return session, nil
}

// managedBrowser starts the browser on first need. One caller giving up does not stop the start.
func (s *Service) managedBrowser() (*browser.Browser, error) {
	s.launching.Lock()
	defer s.launching.Unlock()
	if s.life.Err() != nil {
		return nil, errClosing
	}
	if s.browser == nil {
		s.launchedWith = s.config.Load().Browser
		options := s.launchedWith
		options.AllowFileURL = func(address string) bool { return s.allowFileURL(address) == nil }
		launched, err := browser.Launch(s.life, options)
		if err != nil {
			return nil, refusal{http.StatusServiceUnavailable, err}
		}
		s.browser = launched
		s.engine.Store(new(launched.Engine()))
	}
	return s.browser, nil
}

// keptPage is the page of a failed run.
type keptPage struct{ id, flow string }

// keep lists the session of a failed run, and closes those of older ones.
func (s *Service) keep(failed *freshSession, flow string) string {
	id := s.pages.Add(failed.confined.Session, registry.Managed, failed.url).ID
	s.mu.Lock()
	var surplus []keptPage
	for i, older := range s.kept {
		if older.flow != "" || i <= len(s.kept)-maxKeptPages {
			surplus = append(surplus, older)
		}
	}
	s.kept = append(s.kept, keptPage{id, flow})
	s.mu.Unlock()
	s.closeIdle(surplus)
	return id
}

// closeSuperseded closes the pages of a flow's earlier failures, unless somebody has gone on in them.
func (s *Service) closeSuperseded(flow string) {
	s.mu.Lock()
	earlier := slices.DeleteFunc(slices.Clone(s.kept), func(page keptPage) bool { return page.flow != flow })
	s.mu.Unlock()
	s.closeIdle(earlier)
}

// latestFailure returns the page of the latest failed run, if that is among some pages.
func (s *Service) latestFailure(online []registry.Page) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, kept := range slices.Backward(s.kept) {
		if slices.ContainsFunc(online, func(page registry.Page) bool { return page.ID == kept.id }) {
			return kept.id
		}
	}
	return ""
}

func (s *Service) isKept(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.kept, func(page keptPage) bool { return page.id == id })
}

// claim spares a kept page from being superseded.
func (s *Service) claim(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.kept, func(page keptPage) bool { return page.id == id }); i >= 0 {
		s.kept[i].flow = ""
	}
}

// closeIdle closes those of some kept pages that nobody is using.
func (s *Service) closeIdle(pages []keptPage) {
	for _, page := range pages {
		if s.pages.RemoveIfIdle(page.id, "a later run took its place") {
			s.mu.Lock()
			s.kept = slices.DeleteFunc(s.kept, func(other keptPage) bool { return other.id == page.id })
			s.mu.Unlock()
		}
	}
}

// freshBrowser gives one run its sessions, and holds back the one that failed last.
type freshBrowser struct {
	*browser.Browser
	service *Service

	mu sync.Mutex
	// blamed is where a step failed last, and held that session once the runner has let it go.
	blamed, held *freshSession
	anew         bool
}

func (b *freshBrowser) Open(ctx context.Context) (wire.Session, error) {
	session, err := b.service.openSession(ctx)
	if err != nil {
		return nil, err
	}
	fresh := &freshSession{confined: confined{Session: session, service: b.service, url: "about:blank"}, browser: b}
	fresh.file, fresh.flow = wire.FlowOf(ctx)
	return fresh, nil
}

// isBlamedAnew reports whether a step has failed since it was last called.
func (b *freshBrowser) isBlamedAnew() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	anew := b.anew
	b.anew = false
	return anew
}

type freshSession struct {
	confined
	browser    *freshBrowser
	file, flow string
}

func (f *freshSession) Do(ctx context.Context, command wire.Command) (wire.Reply, error) {
	reply, err := f.confined.Do(ctx, command)
	if command.Action == "evidence" && err == nil {
		f.browser.mu.Lock()
		defer f.browser.mu.Unlock()
		f.browser.blamed, f.browser.anew = f, true
	}
	return reply, err
}

func (f *freshSession) Release(healthy bool) {
	f.browser.mu.Lock()
	defer f.browser.mu.Unlock()
	if healthy || f.browser.blamed != f {
		f.confined.Release(healthy)
		return
	}
	if earlier := f.browser.held; earlier != nil {
		earlier.confined.Release(false)
	}
	f.browser.held = f
}
