package demo

import (
	"crypto/rand"
	"net/http"
	"strings"
)

const (
	sessionCookie = "session"
	userEmail     = "ada@example.com"
	userPassword  = "correct-horse"
)

func (a *app) signIn(w http.ResponseWriter, r *http.Request) {
	var form struct{ Email, Password string }
	if !readJSON(w, r, &form) {
		return
	}
	if !strings.EqualFold(form.Email, userEmail) || form.Password != userPassword {
		reply(w, http.StatusUnauthorized, problem{Error: "Wrong email or password."})
		return
	}
	session := rand.Text()
	a.mu.Lock()
	a.sessions[session] = true
	a.mu.Unlock()
	setCookie(w, sessionCookie, session)
	w.WriteHeader(http.StatusNoContent)
}

func (a *app) signOut(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	delete(a.sessions, cookieValue(r, sessionCookie))
	delete(a.stocks, cookieValue(r, stockCookie))
	a.mu.Unlock()
	w.WriteHeader(http.StatusNoContent)
}

func (a *app) signedIn(r *http.Request) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.sessions[cookieValue(r, sessionCookie)]
}

func (a *app) pageForUsers(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !a.signedIn(r) {
			http.Redirect(w, r, "/login", http.StatusFound)
			return
		}
		page(name)(w, r)
	}
}

func (a *app) apiForUsers(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !a.signedIn(r) {
			reply(w, http.StatusUnauthorized, problem{Error: "Sign in first."})
			return
		}
		next(w, r)
	}
}
