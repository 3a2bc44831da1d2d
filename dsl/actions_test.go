package dsl_test

import (
	"os"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

var _ = Describe("actions", func() {
	var (
		page   *Page
		status *Locator
	)
	BeforeEach(func() {
		page = shop()
		status = page.Role("status")
	})

	It("fills in a form", func() {
		user := page.Label("Username")
		user.Type("${vars.ad}")
		user.Type("m", Append(), KeyByKey(0))
		page.Type("i", Append())
		user.Press("n")
		page.Press("Shift", KeyDown())
		page.Press("Shift", KeyUp())
		Expect(user.Read()).To(Equal("${vars.ad}min"))
		user.Blur()
		user.ShouldNot(BeFocused())
		user.Focus()
		user.Should(BeFocused())

		wrap := page.Role("checkbox", "Gift")
		wrap.Check()
		page.Role("checkbox").Checked(true).Should(Exist())
		wrap.Uncheck()
		wrap.ShouldNot(BeChecked())
		page.Label("Size").Select("Large")
		page.Label("Size").Should(HaveInputValue("Large"))
		page.Label("Extras").SelectAll([]string{"Milk", "Lemon"})
		Expect(page.Label("Extras").Role("option").Selected(true).ReadAll()).To(Equal([]string{"Milk", "Lemon"}))

		page.Label("Receipt").UploadFiles(File{Name: "a.txt", Content: []byte("paid")})
		status.Should(HaveText("a.txt: paid"))
		page.Label("Receipt").Upload("testdata/broken/typo.yaml")
		status.Should(ContainText("typo.yaml: steps"))
	})

	It("points, drags and scrolls", func() {
		probe := page.Role("button", "Probe")
		probe.Hover()
		status.Should(HaveText("hovered"))
		probe.Click(Clicks(2), Modifiers("Shift"), Position(4, 4), MouseButton("left"))
		status.Should(HaveText("true 2 true"))
		probe.Mouse("down")
		page.Mouse("up")
		status.Should(HaveText("true 1 false"))
		probe.Tap()
		page.Should(SatisfyJS("window.touched"))
		probe.Highlight()
		page.Text("Cup").Drag(Text("Tray"))
		status.Should(HaveText("dropped"))

		page.Text("Footer").ShouldNot(BeInViewport())
		page.ScrollUntil(Text("Footer"))
		page.Text("Footer").Should(BeInViewport())
		status.Scroll()
		status.Should(BeInViewport())
		page.Scroll(Delta(0, 1000))
		status.ShouldNot(BeInViewport())
	})

	It("finds by every key", func() {
		for text, locator := range map[string]*Locator{
			"Orders":        page.Role("heading").Level(2),
			"Pay":           page.Title("Not yet").And(Role("button").Expanded(false)),
			"Probe":         page.Role("button").Pressed(true),
			"Later":         page.Role("button").NameMatches("^La"),
			"Tea shop":      page.XPath("//h1"),
			"Green new Buy": page.Role("listitem").Has(CSS("b")),
			"Black Buy":     page.Role("listitem").HasNot(Text("new")),
			"new":           page.Find(Text("new").Exact().Within(Role("listitem").First())),
			"Footer":        page.CSS("p").Near(0, 9000),
		} {
			locator.Should(HaveText(text))
		}
		Expect(page.Placeholder("Your name").ReadAttr("id")).To(Equal("user"))
		page.Alt("Teapot").Should(BeVisible())
		page.Role("listitem").HasText("Black").Role("button", "Buy").Click()
		status.Should(HaveText("black"))
		page.Role("list").Role("button").Last().Should(HaveCount(1))
		page.Role("list").Find(Role("listitem").Nth(0).Text("Buy")).Click()
		status.Should(HaveText("green"))
	})

	It("reaches into a frame of another origin", func() {
		page.Nav("/framed.html")
		frame := page.Title("Shop").Frame()
		frame.Role("listitem").Has(frame.CSS("b")).Role("button").Click()
		page.Find(CSS("iframe").Frame().Role("status")).Should(HaveText(HavePrefix("gr")))
		var host string
		frame.Eval("location.hostname", &host)
		Expect(host).To(Equal("localhost"))
	})

	It("moves through history and tabs", func() {
		Expect(page.Nav("/missing", WaitUntil("dom"))).To(Equal(404))
		page.Back()
		page.Should(HaveURL("/"))
		page.Forward()
		page.Reload()
		Expect(page.URL()).To(Equal(server.URL + "/missing"))
		page.Nav("/")
		page.Role("link", "Popup").Click()
		popup := page.TabActivate(TabWithURL("dashboard"))
		page.Should(HaveTitle("Dashboard"))
		page.TabOpen("/framed.html", InBackground())
		Expect(page.TabList()).To(HaveExactElements(HaveField("Active", false), HaveField("ID", popup.ID), HaveField("Index", 2)))
		page.TabClose(TabAt(2))
		page.TabActivate(popup)
		page.TabClose(nil)
		page.Should(HaveTitle("Tea shop"))
	})

	It("answers dialogs and keeps downloads", func() {
		page.Text("Ask").Click(AnswerDialog("Ada"))
		page.Should(HaveDialog("Your name?"))
		status.Should(HaveText("Ada"))
		page.Text("Confirm").Click(AcceptDialog())
		status.Should(HaveText("true"))
		page.Text("Confirm").Click(DismissDialog())
		status.Should(HaveText("false"))

		page.ShouldNot(HaveDownload(Download{}))
		page.Text("Export").Click()
		page.Should(HaveDownload(Download{Contains: "tea"}))
		status.Should(HaveText(Equal("false")))
		Expect(os.ReadFile(page.AwaitDownload(Download{Name: "orders.csv"}))).To(BeEquivalentTo("tea,3"))
		Expect(page.Screenshot("all", FullPage())).To(BeARegularFile())
		Expect(status.Screenshot("")).To(BeARegularFile())
	})

	It("mocks and calls APIs", func() {
		page.Route("/api/echo", Mock{JSON: false, Status: 201})
		page.Text("Fetch").Click()
		status.Should(HaveText("false"))
		page.Route("/api/echo", Mock{Abort: true, Times: 1})
		page.Text("Fetch").Click()
		status.Should(HaveText("offline"))
		page.Unroute("/api/echo")
		page.Text("Fetch").Click()
		Expect(page.AwaitResponse(Request{URL: "/api/echo", Method: "POST"})).To(HaveField("Body", "tea=1"))

		response := page.HTTP(APICall{Method: "PUT", URL: "/api/echo", JSON: []int{1, 2}})
		Expect(response.Headers).To(HaveKeyWithValue("x-method", "PUT"))
		var numbers []int
		response.JSON(&numbers)
		Expect(numbers).To(Equal([]int{1, 2}))
	})

	It("evaluates into Go values", func() {
		var got struct {
			Sum  int64
			Name string
		}
		page.Eval("return { sum: await vars.numbers.reduce((a, b) => a + b), name: vars.name }", &got, Vars{"numbers": []int{1, 2}, "name": "`${x}'"})
		Expect(got.Sum).To(BeEquivalentTo(3))
		Expect(got.Name).To(Equal("`${x}'"))
		Expect(page.Do(map[string]any{"do": "eval", "code": "[1]"})).To(Equal([]any{1.0}))
		Expect(failureOf(func() { page.Eval("window.misspelt", new(bool)) })).To(ContainSubstring("null or undefined"))
		Expect(failureOf(func() { page.Eval("'a'", new(int)) })).To(ContainSubstring("does not fit a *int"))
	})

	It("sets the clock, the device and scripts", func() {
		page.InitScript("window.early = 1")
		page.InitScriptFile("testdata/site/early.js")
		page.Emulate(Emulation{Width: 500, Height: 400, ReducedMotion: new(true), Timezone: "Asia/Tokyo", Geolocation: &Geolocation{}})
		page.Clock(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))
		page.Reload()
		page.Should(SatisfyJS("early === 2 && innerWidth === 500 && new Date().getHours() === 9 && matchMedia('(prefers-reduced-motion)').matches"))
		page.Text("Later").Click()
		status.Should(HaveText("idle"), Hold(200*time.Millisecond))
		page.AdvanceClock(time.Second)
		status.Should(HaveText("done"))
	})

	It("keeps each user's state apart", func() {
		page.SetCookie(Cookie{Name: "a", Value: "1", HTTPOnly: true, Expires: time.Now().Add(time.Hour)})
		page.SetCookie(Cookie{Name: "b"})
		page.SetStorage("k", "local")
		page.SetStorage("k", "session", SessionStorage())
		other := shop()
		Expect(other.Cookies()).To(BeEmpty())
		Expect(other.Storage("k")).To(BeEmpty())
		other.Close()

		Expect(page.Cookies()).To(Equal(map[string]string{"a": "1", "b": ""}))
		page.RemoveCookie("b")
		Expect(page.Cookies()).To(HaveLen(1))
		page.ClearCookies()
		Expect(page.Cookies()).To(BeEmpty())
		page.RemoveStorage("k")
		Expect(page.Storage("k")).To(BeEmpty())
		Expect(page.Storage("k", SessionStorage())).To(Equal("session"))
		page.SetClipboard("copied")
		Expect(page.Clipboard()).To(Equal("copied"))
	})

	It("inspects the page", func() {
		Expect(failureOf(func() { page.Plog() })).To(ContainSubstring("call Watch"))
		page.Watch()
		page.Reload()
		Expect(page.Ping().Title).To(Equal("Tea shop"))
		Expect(page.Snapshot().Elements).To(HavePrefix("[1] <input"))
		page.BID(1).Should(HaveAttr("id", "user"))
		Expect(page.DOM("ul")).To(ContainSubstring("Black"))
		page.Log("hello", Param("level", "warn"))
		page.Text("Fetch").Click()
		status.Should(HaveText("tea=1"))
		Expect(page.Netlog()).To(ConsistOf(And(HaveField("Method", "POST"), HaveField("Status", 200))))
		Expect(page.Plog(Param("kinds", "console"))).To(ContainElement(PlogItem{Kind: "console", Level: "error", Text: "it broke"}))
	})
})
