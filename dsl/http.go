package dsl

import "net/url"

// QueryParams adds parameters to the URL of HTTP.
func QueryParams(values url.Values) Option { return stepKeys{"query": fieldsOf(values)} }

// FormBody makes HTTP send a URL-encoded form, by default with POST.
func FormBody(values url.Values) Option { return stepKeys{"form": fieldsOf(values)} }

// MultipartBody makes HTTP send a multipart form, by default with POST. Both maps are by field name, and may be nil.
func MultipartBody(texts url.Values, files map[string][]File) Option {
	fields := fieldsOf(texts)
	for name, list := range files {
		earlier, _ := fields[name].([]any)
		fields[name] = append(earlier, spellFiles(list)...)
	}
	return stepKeys{"multipart": fields}
}

// BasicAuth makes HTTP send credentials without waiting for a challenge. They follow no redirect to another origin.
func BasicAuth(user, password string) Option {
	return stepKeys{"basic": keys{"user": user, "password": password}}
}

// NoRedirects makes a redirect the response of HTTP. Give its status as the call's.
func NoRedirects() Option { return stepKeys{"redirects": false} }

func fieldsOf(values url.Values) keys {
	fields := keys{}
	for name, texts := range values {
		for _, text := range texts {
			earlier, _ := fields[name].([]any)
			fields[name] = append(earlier, text)
		}
	}
	return fields
}
