package dsl

import "time"

// Cookie is an argument of [Page.SetCookie]. Without a Domain it is for the current page.
type Cookie struct {
	Name, Value  string
	Domain, Path string
	// Expires is zero for a session cookie.
	Expires          time.Time
	HTTPOnly, Secure bool
	// SameSite is "Strict", "Lax", "None" or empty.
	SameSite string
}

// Cookies returns the values of the current page's cookies by name, HttpOnly ones included.
func (p *Page) Cookies(options ...Option) map[string]string {
	return decode[map[string]string](p, p.do("cookies", keys{"op": "get"}, options).value)
}

// SetCookie adds or replaces a cookie.
func (p *Page) SetCookie(cookie Cookie, options ...Option) {
	args := withoutZeros(keys{
		"op": "set", "name": cookie.Name, "domain": cookie.Domain, "path": cookie.Path,
		"http_only": cookie.HTTPOnly, "secure": cookie.Secure, "same_site": cookie.SameSite,
	})
	args["value"] = cookie.Value
	if !cookie.Expires.IsZero() {
		args["expires"] = cookie.Expires.Unix()
	}
	p.do("cookies", args, options)
}

// RemoveCookie removes a cookie of the current page.
func (p *Page) RemoveCookie(name string, options ...Option) {
	p.do("cookies", keys{"op": "clear", "name": name}, options)
}

// ClearCookies removes all cookies, of every site.
func (p *Page) ClearCookies(options ...Option) { p.do("cookies", keys{"op": "clear"}, options) }

// Storage returns an item of localStorage, or "" if there is none. See [SessionStorage].
func (p *Page) Storage(key string, options ...Option) string {
	return decode[string](p, p.do("storage", keys{"key": key}, options).value)
}

// SetStorage writes an item of localStorage.
func (p *Page) SetStorage(key, value string, options ...Option) {
	p.do("storage", keys{"key": key, "value": value}, options)
}

// RemoveStorage removes an item of localStorage.
func (p *Page) RemoveStorage(key string, options ...Option) {
	p.do("storage", keys{"key": key, "value": nil}, options)
}

// Emulation is an argument of [Page.Emulate]. A field that is zero leaves its setting as it is.
type Emulation struct {
	// Device is a name such as "iPhone 15" or "Pixel 8".
	Device string
	// Width and Height are those of the viewport, 1280 by 720 at first.
	Width, Height int
	// Locale is such as "de-DE", and Timezone such as "Europe/Berlin".
	Locale, Timezone string
	// ColorScheme is "light", "dark" or "no-preference".
	ColorScheme string
	// ReducedMotion and Offline are set with new(true) or new(false).
	ReducedMotion, Offline *bool
	// JavaScript, new(false), turns the page's scripts off. Passkeys, new(true), adds a virtual WebAuthn authenticator.
	JavaScript, Passkeys *bool
	// Media is "screen" or "print", and ServiceWorkers "allow" or "block".
	Media, ServiceWorkers string
	// Animations is "skip", which ends finite CSS and Web animations at once, or "play".
	Animations string
	// Geolocation grants its permission too.
	Geolocation *Geolocation
	Permissions []string
	UserAgent   string
	// Headers go with every request.
	Headers map[string]string
	// HTTPUser and HTTPPassword answer HTTP authentication.
	HTTPUser, HTTPPassword string
}

// Geolocation is a place in degrees north and east.
type Geolocation struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

// Emulate adds to the settings of all the page's tabs and frames.
func (p *Page) Emulate(e Emulation) {
	args := withoutZeros(keys{
		"device": e.Device, "locale": e.Locale, "timezone": e.Timezone, "color_scheme": e.ColorScheme,
		"reduced_motion": e.ReducedMotion, "offline": e.Offline, "geolocation": e.Geolocation,
		"permissions": e.Permissions, "user_agent": e.UserAgent, "headers": e.Headers,
		"javascript": e.JavaScript, "passkeys": e.Passkeys, "media": e.Media, "service_workers": e.ServiceWorkers,
		"animations": e.Animations,
	})
	if e.Width != 0 || e.Height != 0 {
		args["viewport"] = withoutZeros(keys{"width": e.Width, "height": e.Height})
	}
	if e.HTTPUser != "" || e.HTTPPassword != "" {
		args["http_auth"] = keys{"user": e.HTTPUser, "password": e.HTTPPassword}
	}
	p.do("emulate", args, nil)
}
