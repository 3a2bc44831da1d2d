package dsl_test

import (
	"net/url"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/flowctl/flowctl/dsl"
)

var _ = Describe("forms, properties and drops", func() {
	It("sends forms, a query and credentials", func() {
		page := browser.NewPage()
		echo := APICall{URL: "/api/echo"}
		sent := page.HTTP(echo, FormBody(url.Values{"tea": {"a b", "c&d"}}), BasicAuth("ada", "lovelace"))
		Expect(sent.Headers["x-method"] + " " + sent.Body).To(Equal("POST tea=a+b&tea=c%26d"))
		sent = page.HTTP(echo, MultipartBody(url.Values{"title": {"Leaf"}}, map[string][]File{"doc": {{Name: "a.txt", Content: []byte("green")}}}))
		Expect(sent.Body).To(MatchRegexp(`(?s)name="title".*Leaf.*filename="a.txt".*green`))
		Expect(page.HTTP(APICall{URL: "/api/login"}, QueryParams(url.Values{"user": {"bob"}})).Headers["set-cookie"]).To(HavePrefix("user=bob;"))
		Expect(page.HTTP(APICall{URL: "/index.html", Status: 301}, NoRedirects()).Headers["location"]).To(Equal("./"))
	})

	It("reads, chooses and drops", func() {
		page := shop()
		page.Eval(`document.body.innerHTML = vars.html`, nil, Vars{"html": `<pre>a
  b</pre><select multiple><option>S<option>M<option>L</select>
<p ondragover="return false" ondrop="this.textContent = event.dataTransfer.files[0].name; return false">Zone</p>`})
		Expect(page.CSS("pre").Read(RawText())).To(Equal("a\n  b"))

		sizes := page.CSS("select")
		sizes.SelectIndexes([]int{1, 2})
		var count int
		sizes.Eval("el.selectedOptions.length", &count)
		Expect(count).To(Equal(2))
		sizes.SelectIndex(2)
		sizes.ReadProp("selectedIndex", &count)
		Expect(count).To(Equal(2))
		Expect(failureOf(func() { sizes.ReadProp("selected", &count, briefly) })).To(ContainSubstring(`has no property "selected"`))

		zone, path := page.CSS("p"), filepath.Join(GinkgoT().TempDir(), "disk.txt")
		Expect(os.WriteFile(path, nil, 0o666)).To(Succeed())
		zone.Drop(path)
		Expect(zone.Read()).To(Equal("disk.txt"))
		zone.DropFiles(File{Name: "memory.txt"})
		Expect(zone.Read()).To(Equal("memory.txt"))
	})
})
