package runner

import (
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/secret"
)

// secrets holds every secret of a run. It is safe for concurrent use.
type secrets struct{ masker secret.Masker }

// add registers each text in a value, and returns those too short to be masked everywhere.
func (s *secrets) add(value any) (short []string) {
	for _, text := range leaves(value) {
		s.masker.Add(text)
		if text != "" && utf8.RuneCountInString(text) < secret.MinLength {
			short = append(short, text)
		}
	}
	return short
}

// maskerFor returns a function that masks the run's secrets and some short ones.
func (s *secrets) maskerFor(short []string) func(string) string {
	if len(short) == 0 {
		return s.masker.Mask
	}
	return func(text string) string { return s.masker.MaskWith(text, short...) }
}
