package dsl

// RawText makes Read and ReadAll give the text as it shows, with its line breaks and spaces.
func RawText() Option { return stepKeys{"raw": true} }

// ReadProp stores a DOM property in result, as [Page.Eval] would. It waits for the element to have the property.
func (l *Locator) ReadProp(name string, result any, options ...Option) {
	l.owner().store("ReadProp", "the property is", result, func() any { return l.do("read", keys{"prop": name}, options).value })
}
