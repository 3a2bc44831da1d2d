package fileio

import "golang.org/x/text/encoding/unicode"

// Verbatim returns data that Decode accepts as text with its byte order marks and line ends, and the
// function that turns text into the file's encoding.
func Verbatim(data []byte) (text string, encode func(string) []byte) {
	order, ok := utf16Order(data)
	if !ok {
		return string(data), func(text string) []byte { return []byte(text) }
	}
	// Neither direction fails: what is malformed becomes U+FFFD.
	encoding := unicode.UTF16(order, unicode.IgnoreBOM)
	decoded, _ := encoding.NewDecoder().Bytes(data)
	return string(decoded), func(text string) []byte {
		encoded, _ := encoding.NewEncoder().Bytes([]byte(text))
		return encoded
	}
}
