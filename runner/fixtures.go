package runner

import (
	"fmt"
	"hash/fnv"
	"strconv"
)

// fixtures generates the flow's fixtures. Their templates see given, and then the scope's vars.
func (s *scope) fixtures(given map[string]any) (map[string]any, error) {
	values, hidden, err := s.flow.Fixtures(s.seed(), max(s.row-1, 0), given, s.lookup)
	for _, text := range hidden {
		s.shortSecrets = append(s.shortSecrets, s.secrets.add(text)...)
	}
	return values, err
}

// seed is the flow's own, or else differs for each flow, project and call of a subflow,
// so that two which sign up a generated user do not collide.
func (s *scope) seed() int64 {
	source := s.flow.Seed
	if number, err := strconv.ParseInt(source, 10, 64); err == nil {
		return number
	}
	if source == "" {
		source = fmt.Sprint(s.options.Seed, " ", s.project, s.lineage)
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(source))
	return int64(hash.Sum64())
}
