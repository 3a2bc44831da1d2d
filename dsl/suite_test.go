package dsl_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

var (
	browser *Browser
	server  *httptest.Server
	logins  atomic.Int64
	// briefly keeps a wait that must fail short.
	briefly = Timeout(30 * time.Millisecond)
)

// A child process runs only the specs that are meant to fail; see report_test.go.
var childDir = os.Getenv("DSL_TEST_CHILD")

func TestDSL(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(10 * time.Second)
	RunSpecs(t, "dsl")
}

var _ = BeforeSuite(func() {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("testdata/site")))
	mux.HandleFunc("/api/echo", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Method", r.Method)
		_, _ = io.Copy(w, r.Body)
	})
	mux.HandleFunc("/api/login", func(w http.ResponseWriter, r *http.Request) {
		logins.Add(1)
		http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("user"), Path: "/", HttpOnly: true})
	})
	server = httptest.NewServer(mux)
	DeferCleanup(server.Close)
	artifacts := childDir
	if artifacts == "" {
		artifacts = GinkgoT().TempDir()
	}
	browser = Launch(BaseURL(server.URL), Artifacts(artifacts), DefaultWait(20*time.Second))
})

func shop() *Page {
	page := browser.NewPage()
	page.Nav("/")
	return page
}

// failureOf returns the message with which a function fails the spec.
func failureOf(f func()) string {
	GinkgoHelper()
	state, failure := InterceptSpecState(f)
	Expect(state).To(Equal(types.SpecStateFailed))
	return failure.Message
}
