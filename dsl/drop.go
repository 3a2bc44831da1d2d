package dsl

// Drop drags files or folders from disk onto the element, which must accept them.
func (l *Locator) Drop(paths ...string) {
	l.do("upload", keys{"files": append([]string{}, paths...), "drop": true}, nil)
}

// DropFiles is Drop for content in memory. Its events are made by script.
func (l *Locator) DropFiles(files ...File) {
	l.do("upload", keys{"files": spellFiles(files), "drop": true}, nil)
}
