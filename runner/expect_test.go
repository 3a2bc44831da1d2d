package runner

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/wire"
)

func TestEquals(t *testing.T) {
	for expect, want := range map[string]Status{
		`{equals: ["${vars.r.n}", 7]}`:         Passed,
		`{equals: ["a\u00a0 b", a b]}`:         Passed,
		`{equals: [1.0, 1]}`:                   Failed,
		`{equals: [a, A]}`:                     Failed,
		`{not: {equals: [a, b]}}`:              Passed,
		`{not: {equals: [a, a], text: gone}}`:  Failed,
		`[{equals: [a, a]}, {equals: [a, b]}]`: Failed,
		`{equals: [a, a], text: MISSING}`:      Failed,
	} {
		t.Run(expect, func(t *testing.T) {
			b := &fakeBrowser{}
			flows := load(t, `steps: [{do: eval, code: '{"n": 7}', save_as: r, expect: `+expect+`}]`)
			equal(t, play(t, b, flows, Options{}).Flows[0].Status, want)
			for _, c := range b.sessions[0].all("expect") {
				equal(t, strings.Contains(jsonvalue.Literal(c.Args), "equals"), false)
			}
		})
	}
}

func TestARequestsResponseIsSaved(t *testing.T) {
	b := &fakeBrowser{answer: func(_ *fakeSession, c wire.Command) (*wire.Reply, error) {
		if c.Action == "expect" {
			return &wire.Reply{Data: []byte(`{"saved":{"order":{"status":201}}}`)}, nil
		}
		return nil, nil
	}}
	play(t, b, load(t, `steps: [{expect: {request: {save_as: order}}}, {do: log, text: "${vars.order.status}"}]`), Options{})
	equal(t, b.sessions[0].texts(), "201")
}

// The first click starts a download at once, which takes a second to finish.
func TestDownloads(t *testing.T) {
	for _, c := range []struct{ steps, want, says string }{
		{"{expect: {download: {name: r.csv, contains: tea}}}", "passed s01 s02", "r.csv"},
		{"{do: wait, ms: 2000, expect: {download: {}}}", "passed s01 s02", "r.csv"},
		{"{expect: {download: {contains: coffee}}}", "failed s01 s02!", `r.csv\", holding`},
		{"{expect: {download: {name: other.csv}}}", "failed s01 s02!", "other.csv"},
		{"{expect: {download: {}}, max_wait_ms: 500}", "failed s01 s02!", "not finished"},
		{"{do: back, expect: {download: {}}}", "failed s01 s02!", "no download since the last action"},
		{"{expect: {not: {download: {contains: tea}}}}", "failed s01 s02!", "should not be"},
		{"{expect: {not: {download: {contains: tea}}}, max_wait_ms: 10}", "failed s01 s02!", "not finished"},
		{"{expect: {not: {download: {contains: coffee}}}}", "passed s01 s02", ""},
		{"{expect: {not: {download: {name: late.csv}}}, hold_ms: 1000}", "passed s01 s02", ""},
		{"{expect: {not: {download: {name: late.csv}}}, hold_ms: 9000}", "failed s01 s02!", "late.csv"},
		{"{do: back, if: {download: {}}}", "passed s01 s02?", ""},
	} {
		t.Run(c.steps, func(t *testing.T) {
			// The word lies across two chunks.
			flows := load(t, "steps: [{do: click, text: a}, "+c.steps+"]", "saved", strings.Repeat(".", searchChunk+2)+"tea")
			synctest.Test(t, func(t *testing.T) {
				b := &fakeBrowser{answer: func(s *fakeSession, c wire.Command) (*wire.Reply, error) {
					if c.Action == "click" {
						done := wire.Download{Window: 1, Name: "r.csv", Path: "saved", Finished: true}
						s.setDownloads(wire.Download{Window: 1, Name: "r.csv"})
						time.AfterFunc(time.Second, func() { s.setDownloads(done) })
						time.AfterFunc(8*time.Second, func() { s.setDownloads(done, wire.Download{Window: 1, Name: "late.csv", Finished: true}) })
					}
					return nil, nil
				}}
				result := play(t, b, flows, Options{Artifacts: "out"})
				equal(t, outline(result), c.want)
				contains(t, jsonvalue.Literal(result), c.says)
			})
		})
	}
}

// picture is white, with the first rows black.
func picture(t *testing.T, rows int) string {
	img := image.NewGray(image.Rect(0, 0, 10, 10))
	for i := rows * 10; i < len(img.Pix); i++ {
		img.Pix[i] = 255
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		t.Fatal(err)
	}
	return encoded.String()
}

func TestScreenshots(t *testing.T) {
	const none = -1
	baseline := filepath.Join("main-snapshots", "home-"+runtime.GOOS+".png")
	plain := "{expect: {screenshot: home}}"
	always := func(rows int) func(int) int { return func(int) int { return rows } }
	from := func(first, before, after int) func(int) int {
		return func(shot int) int {
			if shot < first {
				return before
			}
			return after
		}
	}
	for _, c := range []struct {
		name, step    string
		before, after int
		shots         func(n int) int
		update        bool
		want, says    string
	}{
		{"same", plain, 0, 0, always(0), false, "passed s01", ""},
		{"comes right", plain, 0, 0, from(6, 5, 0), false, "passed s01", ""},
		{"differs", plain, 0, 0, always(5), false, "failed s01!", "main-s01-diff.png"},
		{"within max_diff", "{expect: {screenshot: home, max_diff: 0.6}}", 0, 0, always(5), false, "passed s01", ""},
		{"over max_diff", "{expect: {screenshot: home, max_diff: 0.2}}", 0, 0, always(5), false, "failed s01!", "differs"},
		{"right only in passing", plain, 0, 0, func(n int) int { return n % 2 * 5 }, false, "failed s01!", "never stood still"},
		{"does not hold", "{expect: {screenshot: home}, hold_ms: 1000}", 0, 0, from(6, 0, 5), false, "failed s01!", "did not hold"},
		{"no baseline", plain, none, none, always(0), false, "failed s01!", "--update-snapshots"},
		{"first update", plain, none, 5, always(5), true, "passed s01", "wrote the baseline"},
		{"update", plain, 0, 5, always(5), true, "passed s01", "wrote the baseline"},
		{"not, same", "{expect: {not: {screenshot: home}}}", 0, 0, always(0), true, "failed s01!", "matches"},
		{"not, other", "{expect: {not: {screenshot: home}}}", 0, 0, always(5), true, "passed s01", ""},
		{"not, no baseline", "{expect: {not: {screenshot: home}}}", none, none, always(5), true, "failed s01!", "no baseline"},
		{"if", "{do: back, if: {screenshot: home}}", 0, 0, always(5), true, "passed s01?", ""},
		{"if, no baseline", "{do: back, if: {screenshot: home}}", none, none, always(5), false, "failed s01!", "no baseline"},
	} {
		t.Run(c.name, func(t *testing.T) {
			flows := load(t, "steps: ["+c.step+"]")
			if c.before != none {
				write(t, baseline, picture(t, c.before))
			}
			synctest.Test(t, func(t *testing.T) {
				b := &fakeBrowser{answer: func(s *fakeSession, command wire.Command) (*wire.Reply, error) {
					if command.Action != "screenshot" {
						return nil, nil
					}
					equal(t, command.Args["steady"], true)
					return &wire.Reply{Data: data([]byte(picture(t, c.shots(len(s.all("screenshot"))))))}, nil
				}}
				result := play(t, b, flows, Options{Artifacts: "out", UpdateSnapshots: c.update})
				equal(t, outline(result), c.want)
				contains(t, jsonvalue.Literal(result), c.says)
			})
			kept, err := os.ReadFile(baseline)
			equal(t, err != nil, c.after == none)
			equal(t, err != nil || string(kept) == picture(t, c.after), true)
		})
	}
}
