package runner

const (
	maxSourceLines = 20
	maxSourceLine  = 240
)

// Source is a step as it is written. Only steps that ran have one, since the secrets of others are unknown.
type Source struct {
	File string `json:"file"`
	// Lines begins at the step's Line.
	Lines []string `json:"lines"`
}

func (s *Source) masked(mask func(string) string) *Source {
	if s == nil {
		return nil
	}
	lines := make([]string, len(s.Lines))
	for i, line := range s.Lines {
		lines[i] = clip(mask(line), maxSourceLine)
	}
	return &Source{File: s.File, Lines: lines}
}
