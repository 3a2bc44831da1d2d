package broker

import (
	"fmt"
	"net/http"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/link/httpjson"
)

const (
	keepAlive    = 15 * time.Second
	writeTimeout = 30 * time.Second
)

func (b *Broker) addPageRoutes(routes *http.ServeMux) {
	pages := b.options.Pages
	routes.HandleFunc("GET /pages", func(w http.ResponseWriter, r *http.Request) {
		pages.Refresh(r.Context())
		httpjson.Write(w, http.StatusOK, pages.Pages())
	})
	routes.HandleFunc("GET /marks", func(w http.ResponseWriter, r *http.Request) {
		pages.Refresh(r.Context())
		httpjson.Write(w, http.StatusOK, pages.Marks())
	})
	routes.HandleFunc("GET /mark/{mark}", b.serveMark)
	routes.HandleFunc("GET /events", b.serveEvents)
	if b.options.Routes != nil {
		routes.Handle("/", b.options.Routes)
	}
}

func (b *Broker) serveMark(w http.ResponseWriter, r *http.Request) {
	b.options.Pages.Refresh(r.Context())
	for _, mark := range b.options.Pages.Marks() {
		if mark.Mark == r.PathValue("mark") {
			httpjson.Write(w, http.StatusOK, mark)
			return
		}
	}
	httpjson.Error(w, http.StatusNotFound, fmt.Sprintf("there is no mark %q", r.PathValue("mark")))
}

func (b *Broker) serveEvents(w http.ResponseWriter, r *http.Request) {
	events, stop := b.options.Pages.Subscribe()
	defer stop()
	ticker := time.NewTicker(keepAlive)
	defer ticker.Stop()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	stream := http.NewResponseController(w)
	for stream.Flush() == nil {
		line := []byte(": alive\n\n")
		select {
		case event, open := <-events:
			data, err := jsonvalue.Marshal(event)
			if !open || err != nil {
				return
			}
			line = fmt.Appendf(nil, "data: %s\n\n", data)
		case <-ticker.C:
		case <-r.Context().Done():
			return
		}
		_ = stream.SetWriteDeadline(time.Now().Add(writeTimeout)) // It fails only on a connection that is closed.
		w.Write(line)
	}
}
