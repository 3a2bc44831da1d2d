package mcpserver

import (
	"bytes"
	"image"
	"image/png"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/image/draw"

	"github.com/flowctl/flowctl/runner"
)

// maxPictureSide is in pixels. Models scale a larger picture down anyway, or refuse it.
const maxPictureSide = 1568

// withPicture accepts nil, and passes over a picture whose file has gone.
func withPicture(reply *mcp.CallToolResult, picture *runner.Picture) *mcp.CallToolResult {
	if picture == nil {
		return reply
	}
	data, err := picture.PNG()
	if err == nil {
		data, err = fitted(data)
	}
	if err == nil {
		reply.Content = append(reply.Content, &mcp.ImageContent{Data: data, MIMEType: "image/png"})
	}
	return reply
}

func fitted(data []byte) ([]byte, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	longest := max(size.Width, size.Height)
	if err != nil || longest <= maxPictureSide {
		return data, err
	}
	full, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	small := image.NewRGBA(image.Rect(0, 0, max(size.Width*maxPictureSide/longest, 1), max(size.Height*maxPictureSide/longest, 1)))
	draw.BiLinear.Scale(small, small.Bounds(), full, full.Bounds(), draw.Src, nil)
	var out bytes.Buffer
	err = png.Encode(&out, small)
	return out.Bytes(), err
}
