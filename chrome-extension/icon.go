package extension

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
)

// icon draws two white chevrons on a rounded indigo square. Chrome takes no SVG for an extension's icon.
func icon(size int) ([]byte, error) {
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	pixels := float64(size)
	// coverage turns a distance outside a shape into how much of a pixel the shape covers.
	coverage := func(distance float64) float64 { return min(1, max(0, 0.5-distance*pixels)) }
	for row := range size {
		for column := range size {
			x, y := (float64(column)+0.5)/pixels-0.5, math.Abs((float64(row)+0.5)/pixels-0.5)
			square := coverage(math.Hypot(max(math.Abs(x)-0.26, 0), max(y-0.26, 0)) - 0.24)
			ink := coverage(min(chevronDistance(x+0.02, y), chevronDistance(x-0.24, y)) - 0.052)
			blend := func(ground float64) uint8 { return uint8(ground + (255-ground)*ink) }
			picture.SetNRGBA(column, row, color.NRGBA{R: blend(79), G: blend(70), B: blend(229), A: uint8(255 * square)})
		}
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, picture)
	return encoded.Bytes(), err
}

// chevronDistance measures to the lower arm of a chevron whose tip is the origin.
func chevronDistance(x, y float64) float64 {
	along := min(0.19, max(0, (y-x)/2))
	return math.Hypot(x+along, y-along)
}
