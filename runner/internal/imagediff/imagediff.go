// Package imagediff compares screenshots, overlooking anti-aliasing only.
package imagediff

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"slices"
)

// MaxPixels bounds each picture, and the area that covers both.
const MaxPixels = 50_000_000

// Diff says how two pictures differ.
type Diff struct {
	// Pixels counts the pixels that differ, those only one picture has included.
	Pixels int
	// Share is Pixels over the area that covers both pictures, from 0 to 1.
	Share float64
	// Bounds is the smallest rectangle around the pixels that differ.
	Bounds image.Rectangle
	// Expected and Actual are the pictures' sizes.
	Expected, Actual image.Point
	// SizeMismatch is set if the sizes differ.
	SizeMismatch bool
	// PNG shows the differences in red on the faded expected picture. It is nil
	// if there are none.
	PNG []byte
}

// Equal reports whether the pictures match.
func (d Diff) Equal() bool { return d.Pixels == 0 }

// String says how much differs and where.
func (d Diff) String() string {
	switch {
	case d.SizeMismatch:
		return fmt.Sprintf("the picture is %dx%d, expected %dx%d", d.Actual.X, d.Actual.Y, d.Expected.X, d.Expected.Y)
	case d.Equal():
		return "no pixels differ"
	}
	amount := fmt.Sprintf("%d pixels differ", d.Pixels)
	if d.Pixels == 1 {
		amount = "1 pixel differs"
	}
	share := fmt.Sprintf("%.2f%%", d.Share*100)
	if d.Share < 0.0001 {
		share = "under 0.01%"
	}
	return fmt.Sprintf("%s (%s) in the %dx%d area at x=%d, y=%d",
		amount, share, d.Bounds.Dx(), d.Bounds.Dy(), d.Bounds.Min.X, d.Bounds.Min.Y)
}

// Compare compares two PNG pictures, as they look on white.
func Compare(expectedPNG, actualPNG []byte) (Diff, error) {
	var d Diff
	var err error
	if d.Expected, err = size(expectedPNG); err != nil {
		return Diff{}, fmt.Errorf("the expected picture %w", err)
	}
	if d.Actual, err = size(actualPNG); err != nil {
		return Diff{}, fmt.Errorf("the actual picture %w", err)
	}
	if bytes.Equal(expectedPNG, actualPNG) {
		return d, nil
	}
	d.SizeMismatch = d.Expected != d.Actual
	area := image.Rectangle{Max: d.Expected}.Union(image.Rectangle{Max: d.Actual})
	if exceedsLimit(area.Max) {
		return Diff{}, fmt.Errorf("%v, and together they cover more than the limit of 50 million pixels", d)
	}
	expected, err := decode(expectedPNG)
	if err != nil {
		return Diff{}, fmt.Errorf("the expected picture is damaged: %w", err)
	}
	actual, err := decode(actualPNG)
	if err != nil {
		return Diff{}, fmt.Errorf("the actual picture is damaged: %w", err)
	}
	c := compare(expected, actual, area)
	if d.Pixels, d.Bounds = c.measure(); d.Equal() {
		return d, nil
	}
	d.Share = float64(d.Pixels) / float64(area.Dx()*area.Dy())
	d.PNG, err = c.picture()
	return d, err
}

// Unmasked returns how a picture differs from one that is all mask, which is magenta. Only Pixels and Share are set.
func Unmasked(picturePNG []byte) (Diff, error) {
	area, err := size(picturePNG)
	if err != nil {
		return Diff{}, fmt.Errorf("the picture %w", err)
	}
	picture, err := decode(picturePNG)
	if err != nil {
		return Diff{}, fmt.Errorf("the picture is damaged: %w", err)
	}
	var d Diff
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if pixel[0] != 0xff || pixel[1] != 0 || pixel[2] != 0xff {
			d.Pixels++
		}
	}
	d.Share = float64(d.Pixels) / float64(area.X*area.Y)
	return d, nil
}

// size reads only the header, so that a huge picture is refused before it takes memory.
func size(data []byte) (image.Point, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return image.Point{}, fmt.Errorf("is not a PNG file: %w", err)
	}
	p := image.Pt(config.Width, config.Height)
	if exceedsLimit(p) {
		return p, fmt.Errorf("is %dx%d, more than the limit of 50 million pixels", p.X, p.Y)
	}
	return p, nil
}

func exceedsLimit(p image.Point) bool { return int64(p.X)*int64(p.Y) > MaxPixels }

func decode(data []byte) (*image.RGBA, error) {
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if rgba, ok := decoded.(*image.RGBA); ok && rgba.Opaque() {
		return rgba, nil
	}
	flat := image.NewRGBA(decoded.Bounds())
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, decoded, image.Point{}, draw.Over)
	return flat, nil
}
