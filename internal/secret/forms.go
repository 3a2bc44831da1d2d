package secret

import (
	"encoding/base64"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// minLineLength is the length from which one line of a secret, such as a
// private key, is hidden on its own. Source excerpts quote single lines.
const minLineLength = 12

// spellings returns the forms of value that decoding the text cannot restore.
func spellings(value string) []string {
	forms := []string{
		value,
		strings.ReplaceAll(value, " ", "+"),  // form encoding
		strings.ReplaceAll(value, "'", "''"), // YAML single quotes
		strings.TrimSpace(value),
		strings.NewReplacer("\t", "", "\r", "", "\n", "").Replace(value), // URLs and inputs drop these
		strings.TrimSpace(norm.NFC.String(view{text: value}.decode(spaces).text)),
	}
	// What looks like an escape inside the secret is decoded with the text around it.
	for _, v := range views(value)[1:] {
		forms = append(forms, v.text)
	}
	for line := range strings.Lines(value) {
		if line = strings.TrimSpace(line); len(line) >= minLineLength {
			forms = append(forms, line)
		}
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

// base64Forms returns how value shows inside base64 text, wherever it falls in
// a group of three bytes. Characters shared with its neighbours are left out.
func base64Forms(value string) []string {
	var forms []string
	for lead := range 3 {
		data := append(make([]byte, lead), value...)
		first, last := (lead*8+5)/6, len(data)*8/6
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
			text := encoding.EncodeToString(data)
			for _, end := range []int{last, len(strings.TrimRight(text, "=")), len(text)} {
				if end-first >= MinLength {
					forms = append(forms, text[first:end])
				}
			}
		}
	}
	return forms
}
