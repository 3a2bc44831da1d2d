// Package demo is Stockroom, the small inventory app that this repository's flows test.
// Sign in as ada@example.com with the password correct-horse. All state is in memory.
package demo

import (
	"embed"
	"encoding/json"
	"net/http"
	"sync"
)

const maxRequestBytes = 1 << 20

//go:embed pages assets
var files embed.FS

type app struct {
	mu       sync.Mutex
	sessions map[string]bool
	stocks   map[string]stock
}

// Handler returns a new instance of the app, to be mounted at the root of a server.
func Handler() http.Handler {
	a := &app{sessions: map[string]bool{}, stocks: map[string]stock{}}
	mux := http.NewServeMux()

	mux.Handle("GET /{$}", http.RedirectHandler("/products", http.StatusFound))
	mux.Handle("GET /assets/", http.FileServerFS(files))
	mux.Handle("GET /login", page("login.html"))
	mux.Handle("GET /products", a.pageForUsers("products.html"))
	mux.Handle("GET /products/new", a.pageForUsers("new-product.html"))

	mux.HandleFunc("POST /api/session", a.signIn)
	mux.HandleFunc("DELETE /api/session", a.signOut)
	mux.Handle("GET /api/products", a.apiForUsers(a.listProducts))
	mux.Handle("POST /api/products", a.apiForUsers(a.addProduct))
	mux.Handle("DELETE /api/products/{sku}", a.apiForUsers(a.deleteProduct))
	mux.Handle("GET /api/export", a.apiForUsers(a.exportProducts))
	mux.Handle("POST /api/import", a.apiForUsers(a.importProducts))

	return http.MaxBytesHandler(mux, maxRequestBytes)
}

func page(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		http.ServeFileFS(w, r, files, "pages/"+name)
	}
}

// problem is the body of every API error. Fields maps a form field's name to what is wrong with it.
type problem struct {
	Error  string            `json:"error"`
	Fields map[string]string `json:"fields,omitempty"`
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only when the client has gone
}

// readJSON decodes the request's body, or answers 400 and returns false.
func readJSON(w http.ResponseWriter, r *http.Request, into any) bool {
	err := json.NewDecoder(r.Body).Decode(into)
	if err != nil {
		reply(w, http.StatusBadRequest, problem{Error: "The request could not be read: " + err.Error()})
	}
	return err == nil
}

func cookieValue(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

func setCookie(w http.ResponseWriter, name, value string) {
	http.SetCookie(w, &http.Cookie{Name: name, Value: value, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
}
