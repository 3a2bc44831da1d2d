package imagediff

import (
	"bytes"
	"image"
)

// noise is the difference in a channel, of 255, that rounding causes in
// gradients, shadows and colour conversion.
const noise = 2

type verdict uint8

const (
	same      verdict = iota
	undecided         // differs, and its patch has not been looked at
	smoothed          // differs by anti-aliasing, as far as is known
	changed
)

type rgb [3]int

type comparison struct {
	expected, actual *image.RGBA
	// area covers both pictures, shared is what both have.
	area, shared image.Rectangle
	verdicts     []verdict
}

func compare(expected, actual *image.RGBA, area image.Rectangle) *comparison {
	c := &comparison{expected, actual, area, expected.Rect.Intersect(actual.Rect), make([]verdict, area.Dx()*area.Dy())}
	for y := range area.Dy() {
		c.markRow(y)
	}
	var patch []int32
	for i := range c.verdicts {
		if c.verdicts[i] != undecided {
			continue
		}
		if patch = c.collect(i, patch[:0]); !c.isAntiAliasing(patch) {
			for _, member := range patch {
				c.verdicts[member] = changed
			}
		}
	}
	return c
}

func (c *comparison) markRow(y int) {
	row := c.verdicts[y*c.area.Dx():][:c.area.Dx()]
	width := 0
	if y < c.shared.Dy() {
		width = c.shared.Dx()
	}
	for x := width; x < len(row); x++ {
		if p := image.Pt(x, y); p.In(c.expected.Rect) || p.In(c.actual.Rect) {
			row[x] = changed
		}
	}
	if width == 0 || bytes.Equal(c.expected.Pix[y*c.expected.Stride:][:4*width], c.actual.Pix[y*c.actual.Stride:][:4*width]) {
		return
	}
	for x := range width {
		if p := image.Pt(x, y); distance(rgbAt(c.expected, p), rgbAt(c.actual, p)) > noise {
			row[x] = undecided
		}
	}
}

// collect returns the patch of undecided pixels around start, and marks them
// smoothed. It bridges a gap of one pixel, to keep both sides of a stroke together.
func (c *comparison) collect(start int, patch []int32) []int32 {
	c.verdicts[start] = smoothed
	patch = append(patch, int32(start))
	for next := 0; next < len(patch); next++ {
		around := c.around(c.point(int(patch[next])), 2)
		for y := around.Min.Y; y < around.Max.Y; y++ {
			for x := around.Min.X; x < around.Max.X; x++ {
				if i := y*c.area.Dx() + x; c.verdicts[i] == undecided {
					c.verdicts[i] = smoothed
					patch = append(patch, int32(i))
				}
			}
		}
	}
	return patch
}

func (c *comparison) measure() (pixels int, bounds image.Rectangle) {
	for i, v := range c.verdicts {
		if v == changed {
			p := c.point(i)
			pixels++
			bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		}
	}
	return pixels, bounds
}

func (c *comparison) point(i int) image.Point { return image.Pt(i%c.area.Dx(), i/c.area.Dx()) }

// around is the square of pixels within reach of p.
func (c *comparison) around(p image.Point, reach int) image.Rectangle {
	return image.Rect(p.X, p.Y, p.X+1, p.Y+1).Inset(-reach).Intersect(c.shared)
}

func rgbAt(img *image.RGBA, p image.Point) rgb {
	pix := img.Pix[p.Y*img.Stride+4*p.X:]
	return rgb{int(pix[0]), int(pix[1]), int(pix[2])}
}

func distance(a, b rgb) int {
	return max(a[0]-b[0], b[0]-a[0], a[1]-b[1], b[1]-a[1], a[2]-b[2], b[2]-a[2])
}
