package imagediff

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
)

const (
	greyLevels = 64
	redIndex   = greyLevels
)

// palette holds the palest greys, then red.
func palette() color.Palette {
	var colors color.Palette
	for level := range greyLevels {
		colors = append(colors, color.Gray{Y: uint8(256 - greyLevels + level)})
	}
	return append(colors, color.RGBA{R: 230, A: 255})
}

func (c *comparison) picture() ([]byte, error) {
	out := image.NewPaletted(c.area, palette())
	for i, v := range c.verdicts {
		if v == changed {
			out.Pix[i] = redIndex
			continue
		}
		if p := c.point(i); p.In(c.expected.Rect) {
			out.Pix[i] = uint8(brightness(rgbAt(c.expected, p)) * greyLevels / 256)
		} else {
			out.Pix[i] = greyLevels - 1
		}
	}
	var buffer bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := encoder.Encode(&buffer, out)
	return buffer.Bytes(), err
}

func brightness(c rgb) int { return (2*c[0] + 5*c[1] + c[2]) / 8 }
