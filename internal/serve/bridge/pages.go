package bridge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/flowctl/flowctl/internal/link/peer"
	"github.com/flowctl/flowctl/internal/registry"
)

const maxListedPages = 20

// List returns the service's own pages and marks after those of a broker that it has joined, with fresh titles.
func (s *Service) List(ctx context.Context) peer.Listing { return s.list(ctx, true) }

func (s *Service) list(ctx context.Context, refresh bool) peer.Listing {
	if refresh {
		s.pages.Refresh(ctx)
	}
	all := peer.Listing{Pages: s.pages.Pages(), Marks: s.pages.Marks()}
	if guest := s.joined(); guest != nil {
		// A broker that has gone has no pages.
		if shared, err := guest.List(ctx, refresh); err == nil {
			all = peer.Listing{Pages: append(shared.Pages, all.Pages...), Marks: append(shared.Marks, all.Marks...)}
		}
	}
	return all
}

// find takes an id or a mark.
func (s *Service) find(ctx context.Context, name string) (registry.Page, error) {
	all := s.list(ctx, false)
	if i := slices.IndexFunc(all.Pages, func(page registry.Page) bool { return page.ID == name || name != "" && page.Mark == name }); i >= 0 {
		return all.Pages[i], nil
	}
	if i := slices.IndexFunc(all.Marks, func(mark registry.Mark) bool { return mark.Mark == name }); i >= 0 {
		return registry.Page{}, refuse(http.StatusConflict, "the page with the mark %s is offline; it was last at %s", name, all.Marks[i].URL)
	}
	return registry.Page{}, refuse(http.StatusNotFound, "there is no page %q; %s", name, describePages(all.Pages))
}

// Find returns the page with an id or a mark, or else the one with this in its URL.
func (s *Service) Find(ctx context.Context, text string) (registry.Page, error) {
	if page, err := s.find(ctx, text); err == nil {
		return page, nil
	}
	all := s.List(ctx).Pages
	matches := slices.DeleteFunc(slices.Clone(all), func(page registry.Page) bool { return !strings.Contains(page.URL, text) })
	switch len(matches) {
	case 0:
		return registry.Page{}, refuse(http.StatusNotFound, "no page has %q in its URL; %s", text, describePages(all))
	case 1:
		return matches[0], nil
	}
	return registry.Page{}, refuse(http.StatusConflict, "%q fits several pages, so give an id; %s", text, describePages(matches))
}

func describePages(pages []registry.Page) string {
	if len(pages) == 0 {
		return "none is online"
	}
	text := "online:"
	for _, page := range pages[:min(len(pages), maxListedPages)] {
		text += fmt.Sprintf("\n  %s %.150s", page.ID, page.URL)
	}
	if len(pages) > maxListedPages {
		text += fmt.Sprintf("\n  and %d more", len(pages)-maxListedPages)
	}
	return text
}

// onlyPage returns the id of the one page in a list, or nothing if it is empty.
func onlyPage(pages []registry.Page, advice string) (string, error) {
	switch len(pages) {
	case 0:
		return "", nil
	case 1:
		return pages[0].ID, nil
	}
	return "", refuse(http.StatusConflict, "there are several pages, so %s; %s", advice, describePages(pages))
}

// defaultPage returns the page of the latest failed run, or else the one that is online. It opens one if there is none.
func (s *Service) defaultPage(ctx context.Context) (string, error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	online := s.list(ctx, false).Pages
	if id := s.latestFailure(online); id != "" {
		return id, nil
	}
	if id, err := onlyPage(online, "give page"); id != "" || err != nil {
		return id, err
	}
	return s.openPage(ctx, registry.Managed)
}

// lease waits for a page's turn, wherever the page is.
func (s *Service) lease(ctx context.Context, name string) (*registry.Lease, error) {
	lease, err := s.pages.Lease(ctx, name)
	if guest := s.joined(); guest != nil && errors.Is(err, registry.ErrNoPage) {
		lease, err = guest.Lease(ctx, name)
	}
	if err != nil && ctx.Err() == nil {
		if _, missing := s.find(ctx, name); missing != nil {
			return nil, missing
		}
	}
	return lease, err
}
