package shape

import (
	"encoding/base64"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/interpolate/expression"
	"github.com/flowctl/flowctl/internal/yamldoc"
)

// formatted checks text against an x-format and returns it in the form to use.
func (d *Decoder) formatted(n *yamldoc.Node, format, label, text string) any {
	var fault, fix string
	switch format {
	case "regex":
		fault, fix = checkRegex(text)
	case "css":
		fault, fix = checkCSS(text)
	case "method":
		return strings.ToUpper(text)
	case "base64":
		text = strings.Join(strings.Fields(text), "")
		if _, err := base64.StdEncoding.DecodeString(text); err != nil {
			fault, fix = "is not base64", "use the standard alphabet, with = as padding; plain text goes under content"
		}
	case "time":
		if _, ok := ParseTime(text); !ok {
			fault, fix = "is not an ISO time", "write one such as 2030-01-31T09:00:00Z"
		}
	case "duration":
		if length, err := time.ParseDuration(text); err != nil || length < 0 {
			fault, fix = "is not a duration", "write it with a unit, such as 250ms, 30s or 5m"
		}
	case "expression":
		if _, err := expression.Compile(text); err != nil {
			d.report(n, err.In(n, label))
		}
	case "file", "path":
		check := d.File
		if format == "path" && d.Path != nil {
			check = d.Path
		}
		if check != nil {
			path, problem := check(n, text)
			if problem != nil {
				d.report(n, *problem)
			}
			return path
		}
	}
	if fault != "" {
		d.fail(n, label+" "+fault, fix)
	}
	return text
}

var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly,
}

// ParseTime reads a text of the format "time".
func ParseTime(text string) (time.Time, bool) {
	for _, layout := range timeLayouts {
		if moment, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return moment, true
		}
	}
	return time.Time{}, false
}

// foreignSelectors holds the parts of other tools' selectors that CSS lacks, with what to use instead.
var foreignSelectors = [][2]string{
	{":has-text(", "put text beside selector"},
	{":contains(", "put text beside selector"},
	{":text(", "use the text key"},
	{":text-is(", "use the text key with exact: true"},
	{":visible", "remove it: visible matches are preferred anyway"},
	{":nth-match(", "use the nth key, which counts from 0"},
	{":eq(", "use the nth key"},
	{">>", "use within; a space already crosses a shadow root"},
}

// checkCSS catches what is certainly not CSS. The browser has the last word on the rest.
func checkCSS(selector string) (fault, fix string) {
	const bad = "is not a CSS selector: "
	if strings.HasPrefix(strings.TrimLeft(selector, "(. "), "/") && !strings.HasPrefix(selector, "/*") {
		return bad + "it looks like XPath", "use the xpath key"
	}
	var open []byte
	for i := 0; i < len(selector); i++ {
		c, innermost := selector[i], byte(0)
		if len(open) > 0 {
			innermost = open[len(open)-1]
		}
		switch {
		case c == '\\':
			i++
		case c == innermost && c != 0:
			open = open[:len(open)-1]
		case innermost == '"' || innermost == '\'':
		case strings.IndexByte(`"'([`, c) >= 0:
			open = append(open, `"')]`[strings.IndexByte(`"'([`, c)])
		case c == ')' || c == ']':
			return bad + "nothing opens its " + string(c), "balance the brackets"
		case c == '=' && len(open) == 0:
			return bad + "it has = outside [ ]", `an attribute test needs quotes, as in "[name=q]"; for text=, role= and the like use the key of that name`
		case c == ':' || c == '>':
			for _, foreign := range foreignSelectors {
				if strings.HasPrefix(selector[i:], foreign[0]) {
					return bad + "CSS has no " + strings.TrimSuffix(foreign[0], "("), foreign[1]
				}
			}
		}
	}
	if len(open) > 0 {
		return bad + "a closing " + string(open[len(open)-1]) + " is missing", "add it; inside { } put a selector with a comma in quotes"
	}
	return "", ""
}
