package runner

type device struct {
	width, height int
	scale         float64
	// handheld devices have touch and a mobile viewport.
	handheld bool
	// An empty userAgent keeps the browser's own.
	userAgent string
}

const (
	iPhoneAgent  = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
	iPadAgent    = "Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
	pixelAgent   = "Mozilla/5.0 (Linux; Android 14; Pixel 8) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"
	samsungAgent = "Mozilla/5.0 (Linux; Android 14; SM-S921B) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"
)

// devices gives each screen in CSS pixels.
var devices = map[string]device{
	"iPhone 15":  {393, 852, 3, true, iPhoneAgent},
	"iPhone SE":  {375, 667, 2, true, iPhoneAgent},
	"Pixel 8":    {412, 915, 2.625, true, pixelAgent},
	"Galaxy S24": {360, 780, 3, true, samsungAgent},
	"iPad Mini":  {768, 1024, 2, true, iPadAgent},
	"Desktop HD": {1920, 1080, 1, false, ""},
}

// settings returns the keys of an emulate command that stand for the device.
func (d device) settings() map[string]any {
	settings := map[string]any{
		"viewport": map[string]any{"width": d.width, "height": d.height},
		"scale":    d.scale, "mobile": d.handheld, "touch": d.handheld,
	}
	if d.userAgent != "" {
		settings["user_agent"] = d.userAgent
	}
	return settings
}
