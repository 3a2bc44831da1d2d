package imagediff

import "image"

// Anti-aliasing changes how much of an edge pixel is covered. It does not touch
// flat areas, flip a pixel from paper to ink, or change the colour of the ink.
// All limits are in percent of the contrast around a pixel, so pale text is held
// to the same standard as black text.
const (
	// maxPixelShift is how far one edge pixel may change.
	maxPixelShift = 45
	// maxInkDrift is how much ink a patch may gain or lose on average and still
	// count as having only moved it.
	maxInkDrift = 4
	// maxCurveDrift is the same for the rim of a curved shape, whose coverage
	// rasterisers estimate differently.
	maxCurveDrift = 15
	// lineLength is how many equal pixels in a row make a line, not a curve.
	lineLength = 6
)

func (c *comparison) isAntiAliasing(patch []int32) bool {
	var drift rgb
	totalContrast, onlyRim := 0, true
	for _, i := range patch {
		p := c.point(int(i))
		want, got := rgbAt(c.expected, p), rgbAt(c.actual, p)
		wantRange, gotRange := rangeIn(c.expected, c.around(p, 1)), rangeIn(c.actual, c.around(p, 1))
		contrast := min(wantRange.contrast(), gotRange.contrast())
		if distance(want, got)*100 > contrast*maxPixelShift {
			return false
		}
		totalContrast += contrast
		for channel := range drift {
			drift[channel] += got[channel] - want[channel]
		}
		onlyRim = onlyRim && wantRange.surrounds(got) && gotRange.surrounds(want) && !c.startsLine(p)
	}
	limit := maxInkDrift
	if onlyRim {
		limit = maxCurveDrift
	}
	return distance(drift, rgb{})*100 <= totalContrast*limit
}

// startsLine reports whether the same change repeats to the right of p or below it.
func (c *comparison) startsLine(p image.Point) bool {
	want, got := rgbAt(c.expected, p), rgbAt(c.actual, p)
	for _, step := range []image.Point{{X: 1}, {Y: 1}} {
		length := 1
		for q := p.Add(step); length < lineLength && q.In(c.shared) &&
			rgbAt(c.expected, q) == want && rgbAt(c.actual, q) == got; q = q.Add(step) {
			length++
		}
		if length == lineLength {
			return true
		}
	}
	return false
}

// A colorRange holds each channel's lowest and highest value in an area.
type colorRange struct{ low, high rgb }

func rangeIn(img *image.RGBA, area image.Rectangle) colorRange {
	r := colorRange{low: rgb{255, 255, 255}}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			for channel, value := range rgbAt(img, image.Pt(x, y)) {
				r.low[channel], r.high[channel] = min(r.low[channel], value), max(r.high[channel], value)
			}
		}
	}
	return r
}

func (r colorRange) contrast() int { return distance(r.low, r.high) }

// surrounds reports whether c could be a blend of the colours in the range.
func (r colorRange) surrounds(c rgb) bool {
	for channel, value := range c {
		if value < r.low[channel]-noise || value > r.high[channel]+noise {
			return false
		}
	}
	return true
}
