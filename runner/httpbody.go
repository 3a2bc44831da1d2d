package runner

import (
	"bytes"
	"fmt"
	"maps"
	"mime"
	"mime/multipart"
	"net/textproto"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

// encodeFields writes a query or a form, in the order of the names.
func encodeFields(fields keys) string {
	values := url.Values{}
	for name := range fields {
		for _, value := range fields.list(name) {
			values.Add(name, jsonvalue.Text(value))
		}
	}
	return values.Encode()
}

// withQuery adds to the query that an address has, and leaves that as it was written.
func withQuery(address string, fields keys) string {
	query := encodeFields(fields)
	if query == "" {
		return address
	}
	address, _, _ = strings.Cut(address, "#")
	if !strings.Contains(address, "?") {
		return address + "?" + query
	}
	if !strings.HasSuffix(address, "?") && !strings.HasSuffix(address, "&") {
		address += "&"
	}
	return address + query
}

// multipartBody puts the files last, since a server that streams them wants the other fields first.
func multipartBody(given arg[map[string]any]) (body []byte, contentType string, f *failure) {
	var buffer bytes.Buffer
	form, fields := multipart.NewWriter(&buffer), keys(given.value)
	for _, filesNow := range []bool{false, true} {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			for i, part := range fields.list(name) {
				var err error
				if file, isFile := part.(map[string]any); isFile && filesNow {
					err = writeFilePart(form, name, file)
				} else if !isFile && !filesNow {
					err = form.WriteField(name, jsonvalue.Text(part))
				}
				if err == nil && buffer.Len() > maxMultipartMiB<<20 {
					err = fmt.Errorf("the form is larger than the limit of %d MiB", maxMultipartMiB)
				}
				if err != nil {
					return nil, "", failureOf(err).at(given.name, name, strconv.Itoa(i))
				}
			}
		}
	}
	_ = form.Close() // A buffer takes every write.
	return buffer.Bytes(), form.FormDataContentType(), nil
}

// partsAsWritten is for reports, which show a file's path as the flow has it.
func (s *stepRun) partsAsWritten(fields map[string]any) map[string]any {
	shown := map[string]any{}
	for name, parts := range fields {
		shown[name] = jsonvalue.MapObjects(parts, func(part map[string]any) map[string]any {
			if path, onDisk := part["file"].(string); onDisk {
				return jsonvalue.Merged(part, map[string]any{"file": s.asWritten(path)})
			}
			return part
		})
	}
	return shown
}

func writeFilePart(form *multipart.Writer, field string, given keys) error {
	file, err := loadFile(given)
	if err != nil {
		return err
	}
	if _, _, err := mime.ParseMediaType(file.mime); err != nil || strings.ContainsAny(file.mime, "\r\n") {
		return fmt.Errorf("%s is not a media type such as image/png", jsonvalue.Literal(file.mime))
	}
	part, err := form.CreatePart(textproto.MIMEHeader{
		"Content-Disposition": {multipart.FileContentDisposition(field, file.name)}, "Content-Type": {file.mime},
	})
	if err == nil {
		_, err = part.Write(file.content)
	}
	return err
}
