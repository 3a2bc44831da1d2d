package dsl_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

var _ = Describe("Traffic", func() {
	It("changes a real reply behind a gate, and checks what was sent", func() {
		page := shop()
		page.Route("/api/echo", Mock{Passthrough: true, Merge: map[string]int{"cups": 2}, Gate: "slow"})
		page.Eval(`void fetch('/api/echo', { method: 'POST', body: '{"tea":1}', headers: { 'X-Shelf': 'top' } }).then((r) => r.text()).then(say)`, nil)
		order := Request{URL: "/api/echo", With: &Payload{Headers: map[string]string{"x-shelf": "top"}, JSON: map[string]int{"tea": 1}}}
		page.Should(HaveRequestCount(order, 1))
		page.ShouldNot(HaveRequest(Request{With: &Payload{JSON: false}}))
		Expect(failureOf(func() { page.Should(HaveRequestCount(order, 0)) })).To(ContainSubstring("1 of them"))
		page.Release("slow")
		response := page.AwaitResponse(order)
		Expect(response.Body).To(Equal(`{"tea":1,"cups":2}`))
		Expect(response.Request).To(HaveField("Body", `{"tea":1}`))
	})

	It("mocks streams and sockets", func() {
		page := shop()
		page.Route("/api/echo", Mock{Chunks: []Chunk{{Body: "green "}, {Body: "tea", Delay: 1}}})
		page.Text("Fetch").Click()
		page.Role("status").Should(HaveText("green tea"))
		page.RouteSocket("/chat", SocketAnswer{Send: "hello"}, SocketAnswer{On: "stock", Send: []int{3}})
		page.Eval(`void (new WebSocket('/chat').onopen = ({ target }) => target.send('stock?'))`, nil)
		page.Should(HaveSocketMessage(SocketMessage{URL: "/chat", Sent: "stock", Received: "[3]"}))
		page.ShouldNot(HaveSocketMessage(SocketMessage{Sent: "hello"}))
	})

	It("emulates print, passkeys, and a browser without scripts or service workers", func() {
		page := browser.NewPage()
		page.Emulate(Emulation{JavaScript: new(false), Media: "print", ServiceWorkers: "block", Passkeys: new(true)})
		page.Nav("/")
		page.Should(SatisfyJS(`typeof say === 'undefined' && matchMedia('print').matches`))
		page.Should(SatisfyJS(`navigator.serviceWorker.register('/early.js').then(() => false, () => true)`))
		page.Should(SatisfyJS(`PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable()`))
	})
})
