package demo_test

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/examples/demo"
)

// visitor calls the app and keeps its cookies, as a browser would.
type visitor struct {
	t       *testing.T
	app     http.Handler
	cookies map[string]*http.Cookie
}

func signedIn(t *testing.T) visitor {
	v := visitor{t, demo.Handler(), map[string]*http.Cookie{}}
	v.call("POST", "/api/session", `{"email": "ada@example.com", "password": "correct-horse"}`, http.StatusNoContent)
	return v
}

func (v visitor) call(method, path, body string, wantStatus int) string {
	v.t.Helper()
	request := httptest.NewRequest(method, path, strings.NewReader(body))
	for _, cookie := range v.cookies {
		request.AddCookie(cookie)
	}
	recorder := httptest.NewRecorder()
	v.app.ServeHTTP(recorder, request)
	response := recorder.Result()
	defer response.Body.Close()
	for _, cookie := range response.Cookies() {
		v.cookies[cookie.Name] = cookie
	}
	text, _ := io.ReadAll(response.Body)
	if response.StatusCode != wantStatus {
		v.t.Fatalf("%s %s: status %d, want %d: %s", method, path, response.StatusCode, wantStatus, text)
	}
	return string(text)
}

func TestSigningOutEndsTheSession(t *testing.T) {
	v := signedIn(t)
	v.call("GET", "/products", "", http.StatusOK)
	v.call("DELETE", "/api/session", "", http.StatusNoContent)
	v.call("GET", "/products", "", http.StatusFound)
	v.call("GET", "/api/products", "", http.StatusUnauthorized)
}

func TestBrowsersSharingASignInKeepTheirOwnChanges(t *testing.T) {
	first := signedIn(t)
	second := visitor{t, first.app, maps.Clone(first.cookies)}
	first.call("DELETE", "/api/products/TEA-101", "", http.StatusNoContent)
	first.call("DELETE", "/api/products/TEA-101", "", http.StatusNotFound)
	second.call("DELETE", "/api/products/TEA-101", "", http.StatusNoContent)
}

func TestABadRowImportsNothing(t *testing.T) {
	v := signedIn(t)
	file := "\ufeffSKU,Name,Category,Quantity\r\nTEA-900,Mint,Tea,1\r\nTEA-900,Sage,Tea,2\r\n"
	if got := v.call("POST", "/api/import", file, http.StatusUnprocessableEntity); !strings.Contains(got, "Row 3: TEA-900 is already in use") {
		t.Errorf("the error does not name the row: %s", got)
	}
	if got := v.call("GET", "/api/products?q=mint", "", http.StatusOK); got != "[]\n" {
		t.Errorf("the good row was kept: %s", got)
	}
}

func TestExportKeepsFormulasAsText(t *testing.T) {
	v := signedIn(t)
	v.call("POST", "/api/products", `{"sku": "TEA-900", "name": "=1+1", "category": "Tea"}`, http.StatusCreated)
	if got := v.call("GET", "/api/export", "", http.StatusOK); !strings.HasSuffix(got, "TEA-900,'=1+1,Tea,0\n") {
		t.Errorf("export:\n%s", got)
	}
}
