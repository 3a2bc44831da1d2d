package runner

func (s *scope) fixtures(map[string]any) (map[string]any, error) { return map[string]any{}, nil }
