package extension_test

import (
	"image"
	"image/color"
	"os/exec"
	"strings"
	"testing"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"
)

var (
	red   = color.RGBA{R: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
	black = color.RGBA{A: 255}
)

// rowsOf counts the pixels of one colour in a column.
func rowsOf(picture image.Image, x int, wanted color.RGBA) (count int) {
	for y := range picture.Bounds().Dy() {
		if color.RGBAModel.Convert(picture.At(x, y)) == wanted {
			count++
		}
	}
	return count
}

func TestQRCodeTool(t *testing.T) {
	p, _ := toolbox(t, "<h1>Shop</h1>")
	// One block, version bits, a longer count, uneven blocks, the odd spacing of version 32, and the largest.
	for _, length := range []int{40, 140, 250, 600, 1900, 2953} {
		p.eval("history.replaceState(0, '', (origin + '/?' + Array.from({length: 999}, (_, i) => i * 7).join('-')).slice(0, " + literal(length) + "))")
		p.use("capture", "qr")
		bitmap, err := gozxing.NewBinaryBitmapFromImage(p.picture())
		must(t, err)
		read, err := qrcode.NewQRCodeReader().Decode(bitmap, map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_PURE_BARCODE: true})
		must(t, err)
		same(t, read.GetText(), p.text("location"))
	}
	p.eval("history.replaceState(0, '', location + 'x')")
	p.use("capture", "qr")
	p.shows("too long")
}

func TestScreenshotTools(t *testing.T) {
	p, _ := toolbox(t, `<body style="margin: 0; height: 1500px; background: #0f0">
		<div id=pane style="width: 200px; height: 200px; overflow: auto; border: 3px solid #888">
			<div style="position: sticky; top: 0; height: 20px; background: #f00"></div><div style="height: 700px; background: #00f"></div><div style="height: 30px; background: #0f0"></div>
		</div><div style="position: fixed; top: 60px; left: 0; width: 100px; height: 10px; background: #000"></div>`)
	p.run("full-page", func(t *testing.T, p panel) {
		p.use("capture", "full-page")
		picture := p.picture()
		same(t, rowsOf(picture, picture.Bounds().Dx()-100, green), 1500)
	})
	p.run("container", func(t *testing.T, p panel) {
		p.eval("pane.scrollTop = 77")
		p.use("capture", "container")
		p.pick("pane")
		picture := p.picture()
		same(t, [4]int{rowsOf(picture, 50, red), rowsOf(picture, 50, black), rowsOf(picture, 50, blue), rowsOf(picture, 50, green)}, [4]int{20, 10, 690, 30})
		same(t, p.text("pane.scrollTop + pane.firstElementChild.style.position"), "77sticky")
	})
}

func TestFullPagePictureOfAScrolledPageWithScrollbars(t *testing.T) {
	c := own(t, "app.localhost")
	s := serve(t, map[string]string{"/": `<!doctype html><style>html { scroll-behavior: smooth }</style><body style="margin: 0; height: 3000px; background: #0f0">
		<div style="position: absolute; right: 0; width: 4px; height: 3000px; background: #00f"></div>
		<aside style="position: sticky; top: 0; width: 50px; height: 100px; background: #f00"></aside>`})
	p := c.panelAt(s.url("app", "/"))
	const state = "[scrollY, innerWidth > document.documentElement.clientWidth]"
	p.eval("scrollTo({top: 900, behavior: 'instant'})")
	same(t, p.text(state), "900,true")
	p.use("capture", "full-page")
	picture := p.picture()
	same(t, rowsOf(picture, picture.Bounds().Dx()-1, blue), 3000)
	same(t, rowsOf(picture, 10, red), 100)
	same(t, color.RGBAModel.Convert(picture.At(10, 0)), color.Color(red))
	same(t, p.text(state), "900,true")
}

func TestAPICallsTool(t *testing.T) {
	const body = "{\"password\":\"hunter22\",\n\"note\":\"it's $(echo run) `echo run`\"}"
	p, _ := toolbox(t, "<h1>Shop</h1>")
	p.eval(`fetch('/api/echo', {method: 'POST', headers: {authorization: 'Bearer abc123XYZ789'}, body: ` + literal(body) + `}).then((answer) => answer.text())`)
	p.use("capture", "api-calls")
	p.press("POST /api/echo")
	lacks(t, p.shows("authorization: [redacted]", "200 ·", "curl --"), "hunter22", "abc123")
	same(t, p.inside(`root.querySelector('[role=switch]').ariaChecked`), "true")
	p.press("Redact")
	p.await(`root.querySelector('[role=switch]').ariaChecked === 'false'`)
	p.shows("hunter22", "Bearer abc123XYZ789")
	words, err := exec.CommandContext(t.Context(), "bash", "-c", `curl() { printf '%s\0' "$@"; }; `+p.card("curl")).Output() //nolint:gosec // The line is what is tested.
	must(t, err)
	same(t, strings.HasSuffix(string(words), "--data-raw\x00"+body+"\x00"), true)
	p.home()
	p.click(".settings")
	p.shows("Request and response")
	lacks(t, p.inside("root.textContent"), "hunter22")
}
