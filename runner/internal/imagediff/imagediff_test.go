package imagediff

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"
)

func encode(t testing.TB, img image.Image) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// sheet is a white picture with one grey rectangle.
func sheet(t testing.TB, width, height int, mark image.Rectangle, grey uint8) []byte {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(img, mark, image.NewUniform(color.Gray{Y: grey}), image.Point{}, draw.Src)
	return encode(t, img)
}

func TestCompare(t *testing.T) {
	blank := sheet(t, 20, 10, image.Rectangle{}, 0)
	tests := []struct {
		name   string
		actual []byte
		want   string
	}{
		{"same bytes", blank, "no pixels differ"},
		{"transparent", encode(t, image.NewNRGBA(image.Rect(0, 0, 20, 10))), "no pixels differ"},
		{"rounding", sheet(t, 20, 10, image.Rect(0, 0, 20, 10), 253), "no pixels differ"},
		{"one pixel", sheet(t, 20, 10, image.Rect(19, 9, 20, 10), 0), "1 pixel differs (0.50%) in the 1x1 area at x=19, y=9"},
		{"faint line", sheet(t, 20, 10, image.Rect(0, 4, 20, 5), 250), "20 pixels differ (10.00%) in the 20x1 area at x=0, y=4"},
		{"other size", sheet(t, 10, 12, image.Rectangle{}, 0), "the picture is 10x12, expected 20x10"},
	}
	for _, test := range tests {
		d, err := Compare(blank, test.actual)
		if err != nil || d.String() != test.want || d.Equal() != (test.want == "no pixels differ") || d.Equal() != (d.PNG == nil) {
			t.Errorf("%s: got %v, %v", test.name, d, err)
		}
	}
}

func TestPictureMarksChangedAndUnsharedPixels(t *testing.T) {
	d, err := Compare(sheet(t, 4, 2, image.Rect(1, 1, 2, 2), 0), sheet(t, 3, 3, image.Rectangle{}, 0))
	if err != nil || !d.SizeMismatch || d.Pixels != 6 || d.Share != 0.5 {
		t.Fatalf("got %d pixels, share %v, %v", d.Pixels, d.Share, err)
	}
	img, err := png.Decode(bytes.NewReader(d.PNG))
	if err != nil {
		t.Fatal(err)
	}
	for y, row := range []string{"...x", ".x.x", "xxx."} {
		for x, mark := range row {
			if r, g, _, _ := img.At(x, y).RGBA(); (r > g) != (mark == 'x') {
				t.Errorf("pixel %d,%d is %v", x, y, img.At(x, y))
			}
		}
	}
}

func TestBadPictures(t *testing.T) {
	good := sheet(t, 20, 10, image.Rectangle{}, 0)
	claiming := func(width, height uint32) []byte {
		data := bytes.Clone(good)
		binary.BigEndian.PutUint32(data[16:], width)
		binary.BigEndian.PutUint32(data[20:], height)
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		return data
	}
	for want, pair := range map[string][2][]byte{
		"expected picture is not a PNG": {nil, nil},
		"actual picture is damaged":     {good, good[:len(good)-20]},
		"is 90000x90000, more than":     {good, claiming(90_000, 90_000)},
		"together they cover":           {claiming(90_000, 1), claiming(1, 90_000)},
	} {
		if _, err := Compare(pair[0], pair[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkCompare720p(b *testing.B) {
	expected, actual := sheet(b, 1280, 720, image.Rect(0, 0, 300, 200), 0), sheet(b, 1280, 720, image.Rect(0, 0, 300, 200), 99)
	for b.Loop() {
		if _, err := Compare(expected, actual); err != nil {
			b.Fatal(err)
		}
	}
}
