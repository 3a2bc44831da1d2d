package expression

import (
	"regexp"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"

	"github.com/flowctl/flowctl/internal/jsonvalue"
)

func stringsOf(function string, args []any) ([]string, error) {
	texts := make([]string, len(args))
	for i, arg := range args {
		var ok bool
		if texts[i], ok = arg.(string); !ok {
			return nil, errorf("write string(...) around it", "%s takes strings, not %s", function, KindOf(arg))
		}
	}
	return texts, nil
}

func capture(args ...any) (any, error) {
	texts, err := stringsOf("capture", args)
	if err != nil {
		return nil, err
	}
	pattern, err := regexp.Compile(texts[1])
	if err != nil {
		return nil, err
	}
	if pattern.NumSubexp() == 0 {
		return nil, errorf("put ( ) around the part to take", "the regex of capture has no group")
	}
	match := pattern.FindStringSubmatchIndex(texts[0])
	if match == nil || match[2] < 0 {
		return nil, &Error{Message: "capture found no match for " + pattern.String() + " in " + jsonvalue.Literal(texts[0]), QuotesValues: true}
	}
	return texts[0][match[2]:match[3]], nil
}

// oneTimeCode takes a base32 secret, or the otpauth:// address in a QR code.
func oneTimeCode(args ...any) (any, error) {
	texts, err := stringsOf("totp", args)
	if err != nil {
		return nil, err
	}
	secret, options := texts[0], totp.ValidateOpts{Digits: otp.DigitsSix}
	if key, err := otp.NewKeyFromURL(secret); err == nil && key.Type() == "totp" {
		secret, options = key.Secret(), totp.ValidateOpts{Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm()}
	}
	secret = strings.Join(strings.Fields(secret), "")
	code, err := totp.GenerateCodeCustom(secret, time.Now(), options)
	if err != nil || secret == "" {
		return nil, errorf("give it the secret that the site shows beside its QR code", "the secret of totp is not base32")
	}
	return code, nil
}
