package dsl

import "encoding/json"

// Exchange is a request that a page made, and what became of it.
type Exchange struct {
	SentRequest
	// Response is nil while there is no answer, and after a network error.
	Response *Response
	// Error is the network error, if there was one.
	Error string
	// Partial is set if a body is missing: it is still on its way, or the browser does not tell it or no longer has it.
	Partial bool
}

// JSON stores the request's body in result as json.Unmarshal does, or fails the test.
func (r SentRequest) JSON(result any) { parseBody("request", r.Body, result) }

// Requests returns the requests since the page opened that match a filter, in the order they began.
// It waits for no answer, so Eventually can poll it.
func (p *Page) Requests(filter Request) []Exchange {
	wanted := filter.spelled()
	// A filter that no check could have is refused as that check would be.
	if len(wanted) > 0 {
		if _, _, err := p.build(keys{"expect": keys{"request": wanted}}, nil); !p.ok(err) {
			return nil
		}
	}
	var told []struct {
		Request struct {
			SentRequest
			Body *string `json:"body"`
		}
		Status  int
		Headers map[string]string
		Body    *string
		Error   string
	}
	if data := p.send("requests", keys{"filter": wanted}); data != nil {
		p.ok(json.Unmarshal(data, &told))
	}
	exchanges := make([]Exchange, len(told))
	for i, each := range told {
		exchange := Exchange{SentRequest: each.Request.SentRequest, Error: each.Error, Partial: each.Request.Body == nil || each.Status != 0 && each.Body == nil}
		if each.Request.Body != nil {
			exchange.Body = *each.Request.Body
		}
		if each.Status != 0 {
			exchange.Response = &Response{Status: each.Status, Headers: each.Headers}
		}
		if each.Status != 0 && each.Body != nil {
			exchange.Response.Body = *each.Body
		}
		exchanges[i] = exchange
	}
	return exchanges
}
