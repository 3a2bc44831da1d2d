package runner

import "maps"

// maxTraceText is how many characters of a body or a saved value a trace keeps.
const maxTraceText = 10_000

// Trace is what a traced run keeps of a step. Console, Requests and Messages hold what began since the
// user's step before it, within bounds.
type Trace struct {
	// Picture is the page after a test's last step. In a result of an earlier release, any step may have one.
	Picture *Picture `json:"picture,omitempty"`
	// PictureMS is how long after the step's end the picture was drawn. If negative, it was still on screen then.
	PictureMS int64           `json:"picture_ms,omitempty"`
	Console   []ConsoleLine   `json:"console,omitempty"`
	Requests  []TraceRequest  `json:"requests,omitempty"`
	Messages  []SocketMessage `json:"messages,omitempty"`
	// Omitted counts the console lines, requests and messages that did not fit.
	Omitted int `json:"omitted,omitempty"`
	// Saved holds what the step stored with save_as, as JSON that may be cut short.
	Saved map[string]string `json:"saved,omitempty"`
	// DOM is the page as the step found it and left it, in the JSON of docs/protocol.md. It builds on that of earlier steps.
	DOM *Blob `json:"dom,omitempty"`
	// Resources holds the style sheets, images and fonts that were loaded since the step before.
	Resources []Resource `json:"resources,omitempty"`

	// awaits is the page that still holds the trace, under the number mark.
	awaits *page
	mark   int
}

// ConsoleLine is a message or an uncaught error of the page.
type ConsoleLine struct {
	// Level is debug, log, info, warning or error.
	Level string `json:"level"`
	Text  string `json:"text"`
}

// TraceRequest is a request of the page or of an http step. Without Status and Error it was still open when the test ended.
type TraceRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Type is what was asked for: document, script, fetch and so on, or http for a step's.
	Type   string `json:"type,omitempty"`
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
	MS     int64  `json:"ms,omitempty"`
	// Bytes is the size of the response as it travelled.
	Bytes    int64        `json:"bytes,omitempty"`
	Sent     *HTTPMessage `json:"sent,omitempty"`
	Received *HTTPMessage `json:"received,omitempty"`
}

// HTTPMessage is one side of a request, with its credentials masked.
type HTTPMessage struct {
	// Headers has its names in lower case.
	Headers map[string]string `json:"headers"`
	// Body ends in ... if it was cut short.
	Body string `json:"body,omitempty"`
}

// SocketMessage is one message of a WebSocket.
type SocketMessage struct {
	URL string `json:"url,omitempty"`
	// Way is sent or received.
	Way  string `json:"way"`
	Text string `json:"text"`
}

// Resource is a file that a snapshot needs.
type Resource struct {
	// URLs is its address, after those that redirected to it.
	URLs []string `json:"urls"`
	Type string   `json:"type,omitempty"`
	// Hash is the same for equal content. A JSON result has the content only where the hash first occurs.
	Hash    string `json:"hash"`
	Content *Blob  `json:"content,omitempty"`
}

func (t *Trace) masked(mask func(string) string) *Trace {
	if t == nil || t.awaits != nil {
		return nil
	}
	masked := &Trace{Picture: t.Picture, PictureMS: t.PictureMS, Omitted: t.Omitted, Saved: maskValues(t.Saved, mask), DOM: t.DOM, Resources: t.Resources}
	for _, line := range t.Console {
		line.Text = mask(line.Text)
		masked.Console = append(masked.Console, line)
	}
	for _, request := range t.Requests {
		request.Method, request.URL, request.Error = mask(request.Method), mask(request.URL), mask(request.Error)
		request.Sent, request.Received = request.Sent.masked(mask), request.Received.masked(mask)
		masked.Requests = append(masked.Requests, request)
	}
	for _, message := range t.Messages {
		message.URL, message.Text = mask(message.URL), mask(message.Text)
		masked.Messages = append(masked.Messages, message)
	}
	return masked
}

func (m *HTTPMessage) masked(mask func(string) string) *HTTPMessage {
	if m == nil {
		return nil
	}
	return &HTTPMessage{Headers: maskValues(m.Headers, mask), Body: clip(mask(m.Body), maxTraceText)}
}

func maskValues(texts map[string]string, mask func(string) string) map[string]string {
	texts = maps.Clone(texts)
	for name, text := range texts {
		texts[name] = clip(mask(text), maxTraceText)
	}
	return texts
}
