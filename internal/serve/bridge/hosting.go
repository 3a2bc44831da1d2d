package bridge

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	"github.com/flowctl/flowctl/broker"
	"github.com/flowctl/flowctl/internal/link/peer"
)

const (
	firstRetry = 50 * time.Millisecond
	lastRetry  = 2 * time.Second
)

// Addr is the broker's host and port.
func (s *Service) Addr() string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(s.brokerPort())) }

func (s *Service) brokerPort() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.port
}

// Host starts the broker. It passes to more the requests that neither it nor the service has a route for.
func (s *Service) Host(more map[string]http.Handler) error {
	routes := s.routes()
	for pattern, handler := range more {
		routes.Handle(pattern, handler)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life.Err() != nil {
		return errClosing
	}
	host, err := broker.Listen(s.life, broker.Options{
		Port: s.port, Token: s.options.Token, Extensions: s.options.Extensions, Pages: s.pages, Routes: routes,
	})
	if err != nil {
		return err
	}
	s.host, s.guest, s.port = host, nil, int(netip.MustParseAddrPort(host.Addr()).Port())
	return nil
}

// Join uses the pages of the broker that has the port.
func (s *Service) Join(ctx context.Context) error {
	guest, err := peer.Dial(ctx, s.Addr(), s.options.Token)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life.Err() != nil {
		guest.Close()
		return errClosing
	}
	s.guest = guest
	return nil
}

// Share hosts the broker or else joins it, and does so again whenever the host goes away. While it can
// do neither the service has only its own pages. It returns after the first try, and tells of each change.
func (s *Service) Share(more map[string]http.Handler, tell func(news string)) {
	var told string
	// try returns what to wait for before the next try, or nil if there will be none.
	pause := firstRetry
	try := func() <-chan struct{} {
		hostErr := s.Host(more)
		if hostErr == nil {
			tell("the broker is at http://" + s.Addr())
			return nil
		}
		err := s.Join(s.life)
		if err == nil {
			told, pause = "", firstRetry
			tell("using the broker at http://" + s.Addr())
			return s.joined().Done()
		}
		if errors.Is(err, peer.ErrNoBroker) {
			err = hostErr
		}
		if err.Error() != told && s.life.Err() == nil {
			told = err.Error()
			tell("warning: " + told + "; until that changes, only managed pages can be used")
		}
		later := make(chan struct{})
		time.AfterFunc(pause, func() { close(later) })
		pause = min(2*pause, lastRetry)
		return later
	}
	again := try()
	go func() {
		for ; again != nil; again = try() {
			select {
			case <-again:
			case <-s.life.Done():
				return
			}
		}
	}()
}

// joined returns nil unless another process is, or was, the host.
func (s *Service) joined() *peer.Guest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.guest
}
