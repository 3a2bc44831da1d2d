package e2e

import (
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"mime"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
)

const pageStart = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script>
function note(text) {
  let notes = document.getElementById('notes');
  if (!notes) document.documentElement.append(notes = Object.assign(document.createElement('output'), { id: 'notes' }));
  notes.append(text + ' ');
}
</script>
`

// site serves the same content from two sites and over HTTPS, and through a proxy under any host name.
type site struct {
	url, otherURL, secureURL, proxyURL string
	// files holds the flows' own pages, by path.
	files   sync.Map
	folders atomic.Int64
}

// requestCount is the key of a connection's count of answered requests.
type requestCount struct{}

func startSite(t *testing.T) *site {
	s := &site{}
	mux := http.NewServeMux()
	for name, handler := range endpoints() {
		mux.HandleFunc("/_/"+name, handler)
	}
	mux.Handle("/", http.FileServer(http.Dir("testdata")))
	mux.HandleFunc("/own/", s.serveOwn)

	plain, secure := httptest.NewUnstartedServer(mux), httptest.NewUnstartedServer(mux)
	plain.Config.ConnContext = func(ctx context.Context, _ net.Conn) context.Context {
		return context.WithValue(ctx, requestCount{}, new(atomic.Int64))
	}
	plain.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mux.ServeHTTP(w, r)
		r.Context().Value(requestCount{}).(*atomic.Int64).Add(1)
	})
	plain.Start()
	secure.Config.ErrorLog = log.New(io.Discard, "", 0) // Browsers hang up on its certificate.
	secure.StartTLS()
	// The proxy answers plain requests itself, and tunnels to the HTTPS server only.
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect {
			tunnel(w, r, secure.Listener.Addr().String())
			return
		}
		r.Header.Set("Via", "test-proxy")
		mux.ServeHTTP(w, r)
	}))
	for _, server := range []*httptest.Server{plain, secure, proxy} {
		t.Cleanup(server.Close)
	}
	s.url, s.secureURL, s.proxyURL = plain.URL, secure.URL, proxy.URL
	s.otherURL = strings.Replace(plain.URL, "127.0.0.1", "localhost", 1)
	return s
}

func tunnel(w http.ResponseWriter, r *http.Request, allowed string) {
	if r.Host != allowed {
		http.Error(w, "no tunnel there", http.StatusForbidden)
		return
	}
	server, err := new(net.Dialer).DialContext(r.Context(), "tcp", allowed)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer func() { _ = server.Close() }()
	client, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(client, server)
		_ = client.Close()
	}()
	_, _ = io.Copy(server, client)
}

// publish serves files in a new folder, and returns its path.
func (s *site) publish(files map[string]string) string {
	folder := fmt.Sprintf("/own/%d/", s.folders.Add(1))
	for name, content := range files {
		if path.Ext(name) == "" {
			content = pageStart + content
		}
		s.files.Store(folder+name, strings.NewReplacer("{{other}}", s.otherURL+folder, "{{base}}", s.url+folder).Replace(content))
	}
	return folder
}

// serveOwn also takes the query keys of shape.
func (s *site) serveOwn(w http.ResponseWriter, r *http.Request) {
	content, found := s.files.Load(r.URL.Path)
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(r.URL.Path)), "text/html"))
	shape(w, r)
	_, _ = fmt.Fprint(w, content)
	if r.URL.Query().Has("rest") {
		_ = http.NewResponseController(w).Flush()
		delay(r, "rest_ms")
		_, _ = io.WriteString(w, r.URL.Query().Get("rest"))
	}
}

// shape starts a reply as the query says: after ms, with each header (Name:value), and with status.
func shape(w http.ResponseWriter, r *http.Request) {
	delay(r, "ms")
	for _, header := range r.URL.Query()["header"] {
		name, value, _ := strings.Cut(header, ":")
		w.Header().Add(name, value)
	}
	if status, err := strconv.Atoi(r.URL.Query().Get("status")); err == nil {
		w.WriteHeader(status)
	}
}

func delay(r *http.Request, key string) {
	ms, _ := strconv.Atoi(r.URL.Query().Get(key))
	select {
	case <-time.After(time.Duration(ms) * time.Millisecond):
	case <-r.Context().Done():
	}
}

func endpoints() map[string]http.HandlerFunc {
	var hits atomic.Int64
	var gates, socketCounts, tallies sync.Map
	gate := func(r *http.Request) *heldReplies {
		found, _ := gates.LoadOrStore(r.URL.Query().Get("key"), &heldReplies{released: make(chan struct{})})
		return found.(*heldReplies)
	}
	return map[string]http.HandlerFunc{
		// reply sends body. Through shape it is also the slow, status, redirect and set-cookie endpoint.
		"reply": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
			shape(w, r)
			_, _ = io.WriteString(w, r.URL.Query().Get("body"))
		},
		"echo": echo,
		// count sends a number that it never sent before.
		"count": func(w http.ResponseWriter, r *http.Request) {
			shape(w, r)
			_, _ = fmt.Fprint(w, hits.Add(1))
		},
		// private needs the basic credentials ada and lovelace.
		"private": func(w http.ResponseWriter, r *http.Request) {
			if user, password, _ := r.BasicAuth(); user != "ada" || password != "lovelace" {
				w.Header().Set("WWW-Authenticate", `Basic realm="private"`)
				http.Error(w, "Who are you?", http.StatusUnauthorized)
				return
			}
			_, _ = io.WriteString(w, "Welcome, Ada")
		},
		// download sends body as the file name.
		"download": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": r.URL.Query().Get("name")}))
			shape(w, r)
			_, _ = io.WriteString(w, r.URL.Query().Get("body"))
		},
		// held is answered once release has been asked for with the same key.
		"held": func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-gate(r).released:
				shape(w, r)
			case <-r.Context().Done():
			}
		},
		"release": func(_ http.ResponseWriter, r *http.Request) {
			held := gate(r)
			held.once.Do(func() { close(held.released) })
		},
		// connection says whether its connection has been used before. Browser contexts share none.
		"connection": func(w http.ResponseWriter, r *http.Request) {
			_, _ = fmt.Fprint(w, r.Context().Value(requestCount{}).(*atomic.Int64).Load() > 0)
		},
		// socket sends how many sockets with its key have reached it, and closes.
		"socket": func(w http.ResponseWriter, r *http.Request) {
			count, _ := socketCounts.LoadOrStore(r.URL.Query().Get("key"), new(atomic.Int64))
			nth := count.(*atomic.Int64).Add(1)
			if socket, err := websocket.Accept(w, r, nil); err == nil {
				_ = socket.Write(r.Context(), websocket.MessageText, fmt.Append(nil, "socket ", nth))
				// A busy browser drops a message that the server's close overtakes, so the page closes.
				<-socket.CloseRead(r.Context()).Done()
			}
		},
		// tally sends how many requests with its key have reached it, this one included.
		"tally": func(w http.ResponseWriter, r *http.Request) {
			count, _ := tallies.LoadOrStore(r.URL.Query().Get("key"), new(atomic.Int64))
			nth := count.(*atomic.Int64).Add(1)
			shape(w, r)
			_, _ = fmt.Fprint(w, nth)
		},
		// packed sends body compressed.
		"packed": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			packer := gzip.NewWriter(w)
			_, _ = io.WriteString(packer, r.URL.Query().Get("body"))
			_ = packer.Close()
		},
		// chat is a socket that opens after ms, and answers each message with "re: " and the message.
		"chat": func(w http.ResponseWriter, r *http.Request) {
			delay(r, "ms")
			socket, err := websocket.Accept(w, r, nil)
			for err == nil {
				var kind websocket.MessageType
				var message []byte
				if kind, message, err = socket.Read(r.Context()); err == nil {
					err = socket.Write(r.Context(), kind, append([]byte("re: "), message...))
				}
			}
		},
		// drop hangs up without an answer.
		"drop": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	}
}

type heldReplies struct {
	once     sync.Once
	released chan struct{}
}

// echo describes the request as JSON.
func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	headers := map[string]string{}
	for name := range r.Header {
		headers[strings.ToLower(name)] = r.Header.Get(name)
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	shape(w, r)
	_ = json.NewEncoder(w).Encode(map[string]any{"method": r.Method, "host": r.Host, "headers": headers, "body": string(body)})
}
