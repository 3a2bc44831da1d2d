package runner

import "github.com/flowctl/flowctl/internal/wire"

// These let a program bring a Browser of its own, such as a fake for its tests. docs/protocol.md lists the commands.
// A later release may send new ones, and add fields.
type (
	// Session is one user's cookies, storage and tabs.
	Session = wire.Session
	// Command is one request to a Session.
	Command = wire.Command
	// Claim is one key of an expectation. An expect or a condition command has a list of them in Args["claims"].
	Claim = wire.Claim
	// Reply is the outcome of a Command.
	Reply = wire.Reply
	// Refusal says why a Command failed.
	Refusal = wire.Failure
	// Fault is something that went wrong in a page, for fail_on.
	Fault = wire.Fault
	// Download is a file that a Session's tab began to save.
	Download = wire.Download
)
