package dsl_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

func handle(page *Page, pattern string, answer http.HandlerFunc) { page.Handle(pattern, answer) }

func evaluated(page *Page, code string) (result string) {
	GinkgoHelper()
	page.Eval(code, &result)
	return result
}

var _ = Describe("Handle", func() {
	var page *Page
	BeforeEach(func() { page = shop() })

	It("gives a handler the whole request, and the page its whole reply", func() {
		page.SetCookie(Cookie{Name: "user", Value: "ada"})
		handle(page, "PUT /api/items/{id}", func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			http.SetCookie(w, &http.Cookie{Name: "a", Value: "1", Path: "/"})
			http.SetCookie(w, &http.Cookie{Name: "b", Value: "2", Path: "/"})
			w.WriteHeader(http.StatusCreated)
			_, _ = fmt.Fprintf(w, "%s %s %s %s %x é", r.PathValue("id"), r.URL.Query().Get("q"), r.Header.Get("X-Own"), r.Header.Get("Cookie"), body)
		})
		const put = `const r = await fetch('/api/items/7?q=x', {method: 'PUT', headers: {'x-own': 'y'}, body: new Uint8Array([0, 255, 128])}); return r.status + ' ' + await r.text()`
		Expect(evaluated(page, put)).To(Equal("201 7 x y user=ada 00ff80 é"))
		Expect(page.Cookies()).To(And(HaveKeyWithValue("a", "1"), HaveKeyWithValue("b", "2")))
		Expect(evaluated(page, `String((await fetch('/api/items/7')).status)`)).To(Equal("404"))
		page.Unroute("PUT /api/items/{id}")
		Expect(evaluated(page, put)).To(HavePrefix("404"))
	})

	It("reads a pattern as a ServeMux does, in handlers, routes and checks", func() {
		post := func(path string) string {
			return evaluated(page, `const r = await fetch('`+path+`', {method: 'POST'}); return r.status + ' ' + await r.text()`)
		}
		handle(page, "post /api/", func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusNoContent)
			_, _ = io.WriteString(w, "no body")
		})
		Expect(post("/api/a/b")).To(Equal("204 "))
		page.Route("POST /api/{id}", Mock{Body: "mocked"})
		Expect(post("/api/7")).To(Equal("200 mocked"))
		Expect(page.Requests(Request{URL: "POST /api/{id}"})).To(HaveLen(1))
		Expect(page.Requests(Request{URL: "GET /api/{id}"})).To(BeEmpty())
		page.Unroute("POST /api/{id}")
		Expect(post("/api/7")).To(Equal("204 "))
	})

	It("serves documents, redirects and other origins", func() {
		page.Handle("/old", http.RedirectHandler("/new", http.StatusFound))
		handle(page, "/new", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<h1>Handled</h1>") })
		handle(page, "api.shop.test/**", func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Method+" "+r.Host) })
		page.Nav("/old")
		page.Role("heading").Should(HaveText("Handled"))
		Expect(evaluated(page, `(await fetch('http://api.shop.test/x', {method: 'DELETE'})).text()`)).To(Equal("DELETE api.shop.test"))
	})

	It("passes on uploaded files and blobs", func() {
		path := filepath.Join(GinkgoT().TempDir(), "tea.bin")
		Expect(os.WriteFile(path, []byte{0, 255, 1}, 0o600)).To(Succeed())
		handle(page, "/api/upload", func(w http.ResponseWriter, r *http.Request) {
			for _, name := range []string{"disk", "blob"} {
				if file, _, err := r.FormFile(name); err != nil {
					_, _ = fmt.Fprint(w, err)
				} else {
					content, _ := io.ReadAll(file)
					_, _ = fmt.Fprintf(w, "%x;", content)
				}
			}
		})
		page.Eval(`document.body.innerHTML = '<form><input type=file name=disk></form>'`, nil)
		page.CSS("input").Upload(path)
		Expect(evaluated(page, `const body = new FormData(document.forms[0]); body.append('blob', new Blob([new Uint8Array([200])]), 'b');
			return (await fetch('/api/upload', {method: 'POST', body})).text()`)).To(Equal("00ff01;c8;"))
	})

	It("lets a handler block while the page is driven", func() {
		proceed := make(chan struct{})
		handle(page, "/api/slow", func(w http.ResponseWriter, _ *http.Request) {
			<-proceed
			_, _ = io.WriteString(w, "done")
		})
		page.Eval(`void Promise.all(Array.from({length: 10}, (_, i) => fetch('/api/slow?' + i).then(r => r.text()))).then(all => { document.title = all.join('') })`, nil)
		page.Should(HaveTitle("Tea shop"))
		close(proceed)
		page.Should(HaveTitle(strings.Repeat("done", 10)))
	})

	It("streams what is flushed, until the page stops reading", func() {
		events, left := make(chan string), make(chan struct{}, 1)
		handle(page, "/api/events", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			for http.NewResponseController(w).Flush() == nil {
				select {
				case event, more := <-events:
					if !more {
						return
					}
					_, _ = fmt.Fprintf(w, "data: %s\n\n", event)
				case <-r.Context().Done():
					left <- struct{}{}
					return
				}
			}
		})
		page.Eval(`void Object.assign(window.source = new EventSource('/api/events'), {onmessage: e => { document.title = e.data }})`, nil)
		for _, event := range []string{"one", "thé"} {
			Eventually(events).Should(BeSent(event))
			page.Should(HaveTitle(event))
		}
		page.Eval("source.close()", nil)
		Eventually(left).Should(Receive())

		page.Eval(`void fetch('/api/events?fetch').then(r => r.text()).then(text => { document.title = text })`, nil)
		Eventually(events).Should(BeSent("last"))
		close(events)
		page.Should(HaveTitle("data: last"))
		Eventually(func() []Exchange { return page.Requests(Request{URL: "/api/events?fetch"}) }).Should(ConsistOf(HaveField("Response.Body", "data: last\n\n")))
	})

	It("gives a flushed reply whole to what cannot read it in pieces", func() {
		handle(page, "/api/parts", func(w http.ResponseWriter, _ *http.Request) {
			for _, part := range []string{"a", "b"} {
				_, _ = io.WriteString(w, part)
				_ = http.NewResponseController(w).Flush()
			}
		})
		Expect(evaluated(page, `new Promise(done => { const x = new XMLHttpRequest(); x.onload = () => done(x.response); x.open('GET', '/api/parts'); x.send() })`)).To(Equal("ab"))
	})

	DescribeTable("ends a request's context, and never lets it reach the server", func(leave func(*Page)) {
		var reached atomic.Bool
		own := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { reached.CompareAndSwap(false, r.URL.Path == "/api/held") }))
		page = browser.With(BaseURL(own.URL)).NewPage()
		page.Nav("/")
		news := make(chan string, 2)
		handle(page, "/api/held", func(_ http.ResponseWriter, r *http.Request) {
			news <- "came"
			<-r.Context().Done()
			news <- "left"
		})
		page.Eval(`void fetch('/api/held', {method: 'POST', signal: (window.asking = new AbortController()).signal}).catch(() => {})`, nil)
		Eventually(news).Should(Receive(Equal("came")))
		leave(page)
		Eventually(news).Should(Receive(Equal("left")))
		page.Close()
		shop()
		own.Close()
		Expect(reached.Load()).To(BeFalse())
	},
		Entry("on an abort", func(page *Page) {
			// Firefox does not tell of one while it holds the request.
			page.Eval("asking.abort(); if (navigator.userAgent.includes('Firefox')) setTimeout(() => location.reload())", nil)
		}),
		Entry("on a navigation", func(page *Page) { page.Nav("/other") }),
		Entry("on Close", (*Page).Close),
	)

	It("fails the spec over a panic, but not over an abort", func() {
		handle(page, "/api/abort", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		Expect(evaluated(page, `fetch('/api/abort').then(() => 'answered', () => 'failed')`)).To(Equal("failed"))
		handle(page, "/api/panic", func(http.ResponseWriter, *http.Request) { panic("no tea") })
		Expect(failureOf(func() {
			page.Eval(`void fetch('/api/panic').catch(() => {})`, nil)
			page.Should(HaveTitle("never"))
		})).To(MatchRegexp(`^the handler of "/api/panic" panicked on GET .*: no tea\n  at .*handle_test.go:\d+`))
	})

	It("fails the spec over a panic that no call follows", func() {
		came := make(chan struct{})
		handle(page, "/api/panic", func(_ http.ResponseWriter, r *http.Request) {
			close(came)
			<-r.Context().Done()
			panic("late")
		})
		page.Eval(`void fetch('/api/panic').catch(() => {})`, nil)
		Eventually(came).Should(BeClosed())
		Expect(failureOf(page.Close)).To(ContainSubstring("late"))
	})

	It("refuses misuse", func() {
		Expect(failureOf(func() { page.Handle("/x", nil) })).To(Equal("Handle: the handler is nil"))
		Expect(failureOf(func() { page.Handle("", http.NotFoundHandler()) })).To(HavePrefix("Handle: "))
		Expect(failureOf(func() { page.Handle("/{a}/{a}", http.NotFoundHandler()) })).To(ContainSubstring("duplicate wildcard"))
		Expect(failureOf(func() { page.Handle("GET /x/{id", http.NotFoundHandler()) })).To(ContainSubstring("bad wildcard"))
	})
})

var _ = Describe("Requests", func() {
	It("lists those since the page opened, with bodies that outlive a navigation", func() {
		page := shop()
		page.Route("/api/down", Mock{Abort: true})
		page.Eval(`await (await fetch('/api/echo', {method: 'POST', headers: {'x-own': 'y'}, body: '{"n":1}'})).text(); await fetch('/api/down').catch(() => {})`, nil)
		page.Nav("/lists.html")
		calls := page.Requests(Request{URL: "/api/*"})
		Expect(calls).To(HaveLen(2))
		Expect(calls[0]).To(And(HaveField("Method", "POST"), HaveField("Body", `{"n":1}`), HaveField("Headers", HaveKeyWithValue("x-own", "y")), HaveField("Partial", false)))
		Expect(*calls[0].Response).To(And(HaveField("Status", 200), HaveField("Body", `{"n":1}`), HaveField("Headers", HaveKeyWithValue("x-method", "POST"))))
		Expect(calls[1]).To(And(HaveField("Response", BeNil()), HaveField("Error", Not(BeEmpty()))))
		Expect(page.Requests(Request{With: &Payload{JSON: map[string]int{"n": 1}}})).To(HaveLen(1))
		Expect(page.Requests(Request{Method: "DELETE"})).To(BeEmpty())
		Expect(page.Requests(Request{})).To(ContainElement(HaveField("URL", HaveSuffix("/lists.html"))))
		Expect(browser.NewPage().Requests(Request{})).To(BeEmpty())
	})

	It("has the request that a click has just set off", func() {
		page := shop()
		page.Route("/api/held", Mock{Gate: "never"})
		page.Eval(`document.querySelector('h1').onclick = () => Promise.resolve().then(() => fetch('/api/held')); return 1`, nil)
		page.CSS("h1").Click()
		Expect(page.Requests(Request{URL: "/api/held"})).To(ConsistOf(HaveField("Response", BeNil())))
	})
})
