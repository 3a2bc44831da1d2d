package runner

import (
	"slices"
	"strings"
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

// isSecret takes a name as lookup does.
func (s *scope) isSecret(name string) bool {
	if key, ok := strings.CutPrefix(name, "env."); ok {
		return secret.IsSecretName(key)
	}
	key, ok := strings.CutPrefix(name, "vars.")
	return ok && slices.Contains(s.secretVars, key)
}

func (s *scope) hideVars() {
	s.markSecret(s.shortSecrets)
	for _, name := range s.secretVars {
		s.secrets.add(s.vars[name])
	}
}

// markSecret makes secret the vars that hold one of some values, so that the steps using them mask it.
func (s *scope) markSecret(values []string) {
	for name, value := range s.vars {
		if len(values) > 0 && slices.Contains(values, textOf(value)) {
			s.secretVars = append(s.secretVars, name)
		}
	}
}

func (s *scope) hideEnv() {
	for _, name := range s.flow.EnvNames() {
		if value, ok := s.options.Env(name); ok && secret.IsSecretName(name) {
			s.shortSecrets = append(s.shortSecrets, s.secrets.add(value)...)
		}
	}
}

// lookup notes the secrets that the step uses, since short ones are masked nowhere else.
func (s *stepRun) lookup(name string) (any, bool) {
	value, ok := s.scope.lookup(name)
	if ok && s.scope.isSecret(name) {
		s.hide(value)
	}
	return value, ok
}

func (s *stepRun) hide(value any) {
	s.record.shortSecrets = append(s.record.shortSecrets, s.scope.secrets.add(value)...)
}

func (s *stepRun) save(name string, value any) {
	_, isText := value.(string)
	if slices.Contains(s.scope.secretVars, name) || isText && s.control.flag("secret") {
		s.hide(value)
	}
	s.scope.save(name, value)
}
