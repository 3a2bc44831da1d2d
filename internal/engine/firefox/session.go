package firefox

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// minimumVersion is the oldest that flowctl has been tested with.
const minimumVersion = 153

// Session is the first WebDriver BiDi session, which only installs the extension. Firefox has
// one session at a time, so while it lasts no other program can use the port.
type Session struct {
	// URL is where the next session is made.
	URL string
	// Version is like "Firefox/153.0".
	Version string

	socket *websocket.Conn
	lastID int
}

// Connect waits for Firefox to start. The caller must End or Close the session.
func (p *Process) Connect(ctx context.Context) (*Session, error) {
	url, err := p.address(ctx)
	if err != nil {
		return nil, err
	}
	socket, _, err := websocket.Dial(ctx, url, nil)
	if err != nil {
		return nil, err
	}
	s := &Session{URL: url, socket: socket}
	var made struct {
		Capabilities struct{ BrowserVersion string }
	}
	if err = s.call(ctx, "session.new", object{"capabilities": object{}}, &made); err == nil {
		s.Version = "Firefox/" + made.Capabilities.BrowserVersion
		err = checkVersion(p.Path, made.Capabilities.BrowserVersion)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func checkVersion(path, version string) error {
	major, _, _ := strings.Cut(version, ".")
	if number, _ := strconv.Atoi(major); number < minimumVersion {
		return fmt.Errorf("the browser %s is too old: it is version %s, and flowctl needs Firefox %d or later", path, version, minimumVersion)
	}
	return nil
}

// Install adds an unpacked extension, which outlasts the session.
func (s *Session) Install(ctx context.Context, dir string) error {
	return s.call(ctx, "webExtension.install", object{"extensionData": object{"type": "path", "path": dir}}, nil)
}

// End makes way for the next session.
func (s *Session) End(ctx context.Context) error {
	defer s.Close()
	return s.call(ctx, "session.end", object{}, nil)
}

// Close drops the connection.
func (s *Session) Close() { _ = s.socket.CloseNow() }

type object = map[string]any

// call takes the next message for its reply, as nothing is subscribed to.
func (s *Session) call(ctx context.Context, method string, params object, result any) error {
	s.lastID++
	reply := struct {
		Error, Message string
		Result         any
	}{Result: result}
	err := wsjson.Write(ctx, s.socket, object{"id": s.lastID, "method": method, "params": params})
	if err == nil {
		err = wsjson.Read(ctx, s.socket, &reply)
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err == nil && reply.Error != "":
		err = errors.New(reply.Message)
	case err == nil:
		return nil
	}
	return fmt.Errorf("%s: %w", method, err)
}
