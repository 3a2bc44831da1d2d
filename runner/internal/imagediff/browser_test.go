package imagediff

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flowctl/flowctl/internal/engine/chrome"
)

const (
	cellWidth, cellHeight = 300, 40
	pairsPerRow           = 2
)

// A pair is two pieces of HTML, and whether they should count as the same.
type pair struct {
	before, after string
	equal         bool
}

func text(content, style string) string {
	return fmt.Sprintf(`<div style="font:14px sans-serif;%s">%s</div>`, style, content)
}

func box(style string) string {
	return fmt.Sprintf(`<div style="width:100px;height:20px;%s"></div>`, style)
}

func shape(element string, shift float64) string {
	return fmt.Sprintf(`<svg width="200" height="30"><g transform="translate(%v)">%s</g></svg>`, shift, element)
}

func pairs() []pair {
	const (
		sentence = "Total: 1,280.50 due in 38 days"
		disc     = `<circle cx="20" cy="15" r="12" fill="#36c"/>`
		zigzag   = `<path d="M5 25L80 4L190 20" stroke="#000" fill="none"/>`
		button   = "background:#36c;border-radius:8px;"
	)
	all := []pair{
		{shape(disc, 0), shape(disc, 0.1), true},
		{shape(disc, 0), shape(disc, 0.25), true},
		{shape(zigzag, 0), shape(zigzag, 0.25), true},
		{box(button), box(button + "border-radius:8.2px"), true},
		{box(button), box("background:#36c;clip-path:inset(0 round 8px)"), true},

		{shape(disc, 0), shape(disc, 1), false},
		{box(button), box(button + "border-radius:6px"), false},
		{box(button), box(button + "background:#3a6acf"), false},
		{box(""), box("border-bottom:1px solid #f5f5f5"), false},
		{box("border:1px solid #ccc"), box("border:1px solid #c4c4c4"), false},
		{box(button + "border:1px solid #9be"), box(button + "border:1px solid #8ad"), false},
		{shape(zigzag, 0), shape(strings.Replace(zigzag, "#000", "#333", 1), 0), false},
		{text("1", ""), text("1", "color:#222"), false},
		{text(sentence, "color:#666"), text(sentence, "color:#777"), false},
		{text(sentence, ""), text(sentence, "color:#004"), false},
		{text(sentence, ""), text(sentence, "text-decoration:underline"), false},
		{text(sentence, ""), text(sentence, "margin-left:1px"), false},
	}
	for _, style := range []string{"font:9px sans-serif", "font:11px serif;color:#bbb", "font:14px monospace"} {
		for _, twins := range strings.Fields("38 68 56 ., :; ce il 1l 0O OQ éè") {
			chars := []rune(twins)
			all = append(all, pair{text(string(chars[0]), style), text(string(chars[1]), style), false})
		}
	}
	return all
}

// cell is where the nth piece of HTML is drawn.
func cell(n int) image.Rectangle {
	return image.Rect(0, 0, cellWidth, cellHeight).Add(image.Pt(n%(2*pairsPerRow)*cellWidth, n/(2*pairsPerRow)*cellHeight))
}

func screenshot(t *testing.T, page string) image.Image {
	t.Helper()
	browser, err := chrome.Find("")
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, page)
	}))
	defer server.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dir := t.TempDir()
	path := filepath.Join(dir, "page.png")
	command := exec.CommandContext(ctx, browser, "--headless", "--no-sandbox", "--disable-background-networking",
		"--hide-scrollbars", "--window-size=1280,1400", "--user-data-dir="+dir, "--screenshot="+path, server.URL)
	command.WaitDelay = 5 * time.Second
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestRealRendering(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	var page strings.Builder
	for i, p := range pairs() {
		for side, html := range []string{p.before, p.after} {
			at := cell(2*i + side).Min
			fmt.Fprintf(&page, `<div style="position:absolute;left:%dpx;top:%dpx">%s</div>`, at.X+6, at.Y+6, html)
		}
	}
	img, ok := screenshot(t, page.String()).(interface {
		SubImage(image.Rectangle) image.Image
	})
	if !ok {
		t.Fatal("the screenshot cannot be cropped")
	}
	for i, p := range pairs() {
		before, after := encode(t, img.SubImage(cell(2*i))), encode(t, img.SubImage(cell(2*i+1)))
		if bytes.Equal(before, after) {
			t.Errorf("%s and %s were drawn alike, so they test nothing", p.before, p.after)
		}
		for _, order := range [][2][]byte{{before, after}, {after, before}} {
			if d, err := Compare(order[0], order[1]); err != nil || d.Equal() != p.equal {
				t.Errorf("%s against %s: %v, %v", p.before, p.after, d, err)
			}
		}
	}
}
