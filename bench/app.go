package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"time"
)

// slowAPI is what the report page calls, and how long each reply takes.
var slowAPI = []struct {
	name  string
	delay time.Duration
}{
	{"profile", 120 * time.Millisecond},
	{"orders", 260 * time.Millisecond},
	{"invoices", 400 * time.Millisecond},
}

// startApp bundles the React app and serves it on a free loopback port.
func startApp(ctx context.Context) (*httptest.Server, error) {
	esbuild := exec.CommandContext(ctx, "node_modules/.bin/esbuild", "app/main.jsx", "--bundle", "--minify", "--jsx=automatic")
	esbuild.Stderr = os.Stderr
	bundle, err := esbuild.Output()
	if err != nil {
		return nil, fmt.Errorf("bundling the app (run this in bench/, after npm ci): %w", err)
	}
	page, err := os.ReadFile("app/index.html")
	if err != nil {
		return nil, err
	}

	mux := http.NewServeMux()
	mux.Handle("GET /app.js", content("text/javascript", bundle))
	mux.Handle("GET /{page}", content("text/html", page))
	for _, endpoint := range slowAPI {
		mux.HandleFunc("GET /api/"+endpoint.name, func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(endpoint.delay)
			w.Header().Set("Content-Type", "application/json")
			reply := map[string]string{"text": endpoint.name + " of " + r.FormValue("user")}
			_ = json.NewEncoder(w).Encode(reply) // fails only when the browser has gone
		})
	}
	return httptest.NewServer(mux), nil
}

func content(mediaType string, body []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
		w.Write(body)
	}
}
