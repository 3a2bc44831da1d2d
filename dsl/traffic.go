package dsl

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/onsi/gomega/types"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// Chunk is a part of a streamed [Mock]. Delay is the pause before it.
type Chunk struct {
	Body  string
	Delay time.Duration
}

func spelledChunks(chunks []Chunk) (spelled []any) {
	for _, chunk := range chunks {
		spelled = append(spelled, keys{"body": chunk.Body, "delay_ms": millis(chunk.Delay)})
	}
	return spelled
}

// Release lets through the replies that a [Mock] keeps back at this gate, and all later ones.
// It first waits for a request to reach the gate.
func (p *Page) Release(gate string, options ...Option) { p.do("release", keys{"gate": gate}, options) }

// SocketAnswer is an argument of [Page.RouteSocket].
type SocketAnswer struct {
	// On is text in the messages to answer. Without it, the answer is sent when the socket opens.
	On string
	// Send is a string, or a value to send as JSON.
	Send any
}

// RouteSocket stands in for the server of the WebSockets at url, until [Page.Unroute].
func (p *Page) RouteSocket(url string, answers ...SocketAnswer) {
	spelled := make([]any, len(answers))
	for i, answer := range answers {
		entry := withoutZeros(keys{"on": answer.On})
		entry["send"] = answer.Send
		spelled[i] = entry
	}
	p.do("route", keys{"url": url, "websocket": spelled}, nil)
}

// Payload is what a [Request] was sent with. Both fields are optional.
type Payload struct {
	// Headers are among those sent, each with just this value.
	Headers map[string]string
	// JSON is contained in the body: a map may have more keys, and a list has just these items.
	JSON any
}

// String leaves out the values of headers, which may be credentials.
func (p Payload) String() string {
	return fmt.Sprintf("{Headers:%v JSON:%s}", slices.Sorted(maps.Keys(p.Headers)), jsonvalue.Literal(p.JSON))
}

// SentRequest is the request of a [Response].
type SentRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Headers has names in lower case.
	Headers map[string]string `json:"headers"`
	Body    string            `json:"body"`
}

// HaveRequestCount holds when the page has made exactly so many such requests since the last action began.
func HaveRequestCount(request Request, count int) types.GomegaMatcher {
	wanted := request.spelled()
	wanted["count"] = count
	return pageCheck(spell("HaveRequestCount", request, count), judged(keys{"request": wanted}))
}

// SocketMessage describes what went over a WebSocket. It needs Sent or Received.
type SocketMessage struct {
	// URL is a path or a glob, as for Route.
	URL string
	// Sent and Received are text in a message that the page sent, and in one that it received.
	Sent, Received string
}

// HaveSocketMessage holds when such a message has gone over a real or mocked socket since the last action began.
func HaveSocketMessage(message SocketMessage) types.GomegaMatcher {
	wanted := withoutZeros(keys{"url": message.URL, "sent": message.Sent, "received": message.Received})
	return pageCheck(spell("HaveSocketMessage", message), judged(keys{"websocket": wanted}))
}
