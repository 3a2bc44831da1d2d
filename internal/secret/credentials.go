package secret

import (
	"encoding/base64"
	"regexp"
	"strings"
	"unicode/utf8"
)

// minPartLength is the fewest characters that make a part of a larger secret one too.
const minPartLength = 8

// IsTelling reports whether a part of a secret, such as one field of a reply or one cookie of a
// header, is long enough to be masked on its own. Shorter ones are mostly the likes of "dark" and "1".
func IsTelling(part string) bool { return utf8.RuneCountInString(part) >= minPartLength }

// InHeader returns the secrets in a request header: its value, and the parts that a server may echo.
// It returns none for a header that carries no credentials.
func InHeader(name, value string) []string {
	value = strings.TrimSpace(value)
	found := []string{value}
	switch strings.ToLower(name) {
	case "authorization", "proxy-authorization":
		scheme, token, _ := strings.Cut(value, " ")
		if token = strings.TrimSpace(token); !tooShort(token) {
			found = append(found, token)
		}
		if pair, err := base64.StdEncoding.DecodeString(token); err == nil && strings.EqualFold(scheme, "basic") {
			if _, password, _ := strings.Cut(string(pair), ":"); !tooShort(password) {
				found = append(found, password)
			}
		}
	case "cookie":
		for cookie := range strings.SplitSeq(value, ";") {
			_, content, _ := strings.Cut(cookie, "=")
			if content = strings.Trim(content, ` "`); IsTelling(content) {
				found = append(found, content)
			}
		}
	default:
		return nil
	}
	return found
}

// The second form is a password with a bare space, / ? or #. It cannot be a port, since it has a letter.
var urlPassword = regexp.MustCompile(`(?:^|[:"'])//[^\s/?#:"\[]*:([^\s/?#"]+|\d*[A-Za-z][^\n"@]*)@`)

// passwordSpans leaves out what a flow writes as ${...}, which only names a password.
func passwordSpans(text string) []span {
	if !strings.Contains(text, "@") {
		return nil
	}
	var spans []span
	for _, match := range urlPassword.FindAllStringSubmatchIndex(text, -1) {
		if s := (span{match[2], match[3]}); !strings.Contains(text[s.start:s.end], "${") {
			spans = append(spans, s)
		}
	}
	return spans
}

// InURLs returns the passwords of the URLs in a text.
func InURLs(text string) []string {
	var found []string
	for _, s := range passwordSpans(text) {
		found = append(found, text[s.start:s.end])
	}
	return found
}

// InAddress is InURLs for one address that may lack its scheme, as a proxy's may.
func InAddress(address string) []string {
	if !strings.Contains(address, "://") {
		address = "//" + address
	}
	return InURLs(address)
}

// MaskURLs hides the password of each URL in a text, known or not, however short.
func MaskURLs(text string) string { return replace(text, passwordSpans(text)) }

var userInfo = regexp.MustCompile(`(^|//|=)[^/\s=:]*:[^/\s]*@`)

// HideUserInfo hides the user and password of a URL.
func HideUserInfo(text string) string {
	return userInfo.ReplaceAllString(text, "${1}"+Placeholder+"@")
}
