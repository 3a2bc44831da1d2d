package runner

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flowctl/flowctl/internal/interpolate"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/secret"
)

// secrets holds every secret of a run. It is safe for concurrent use.
type secrets struct{ masker secret.Masker }

// add registers each text in a value, and returns those too short to be masked everywhere.
func (s *secrets) add(value any) (short []string) {
	for _, text := range jsonvalue.Leaves(value) {
		s.masker.Add(text)
		if text != "" && utf8.RuneCountInString(text) < secret.MinLength {
			short = append(short, text)
		}
	}
	return short
}

// addTelling registers the long texts of a value that is mostly harmless, as a reply is.
func (s *secrets) addTelling(value any) {
	for _, text := range jsonvalue.Leaves(value) {
		if secret.IsTelling(text) {
			s.masker.Add(text)
		}
	}
}

// addURLs registers the passwords of the URLs in a value. A short one is masked only within a URL.
func (s *secrets) addURLs(value any) {
	for _, text := range jsonvalue.Leaves(value) {
		s.masker.Add(secret.InURLs(text)...)
	}
}

// addAddresses is addURLs for a base URL or a proxy, which may be written without a scheme.
func (s *secrets) addAddresses(addresses ...string) {
	for _, address := range addresses {
		s.masker.Add(secret.InAddress(address)...)
	}
}

// addCredentials is add for what the keys of a step, or the settings of emulate, would sign in with.
func (s *secrets) addCredentials(sent keys) (short []string) {
	s.addURLs(map[string]any(sent))
	short = s.add([]any{sent.child("http_auth")["password"], sent.child("basic")["password"]})
	headers := sent.child("headers")
	for name := range headers {
		for _, text := range secret.InHeader(name, headers.text(name)) {
			short = append(short, s.add(text)...)
		}
	}
	return short
}

// maskerFor returns a function that masks the run's secrets and some short ones.
func (s *secrets) maskerFor(short []string) func(string) string {
	return func(text string) string { return secret.MaskURLs(s.masker.MaskWith(text, short...)) }
}

// isReply reports whether a value is what an http step or a request check saves.
func isReply(value any) bool {
	fields, _ := value.(map[string]any)
	return keys(fields).has("status") && keys(fields).has("body") && keys(fields).has("json")
}

// within reports whether a path is outer or leads into it.
func within(path, outer string) bool { return path == outer || strings.HasPrefix(path, outer+".") }

// valueAt follows a path such as login.json.token.
func (s *scope) valueAt(path string) (any, error) {
	return interpolate.Reference{Scope: "vars", Path: path}.Value(s.lookup)
}

// holdsReply reports whether a path names a whole reply, or all of its JSON or its headers.
func (s *scope) holdsReply(path string) bool {
	value, _ := s.valueAt(path)
	switch value.(type) {
	case map[string]any, []any:
		name := strings.TrimSuffix(strings.TrimSuffix(path, ".json"), ".headers")
		return isReply(value) || isReply(s.vars[name])
	}
	return false
}

// hidePath registers what an entry of secrets names, if it has a value by now, and returns the short texts.
func (s *scope) hidePath(path string) (short []string) {
	value, _ := s.valueAt(path)
	if s.holdsReply(path) {
		s.secrets.addTelling(value)
		return nil
	}
	return s.secrets.add(value)
}

// hideVars registers the secrets among the scope's vars and settings.
func (s *scope) hideVars() {
	s.markSecret(s.shortSecrets)
	for _, path := range s.secretVars {
		s.hidePath(path)
	}
	s.secrets.addAddresses(s.baseURL, s.own.BaseURL)
	s.secrets.addCredentials(s.own.Emulate)
	for _, settings := range s.own.UserEmulate {
		s.secrets.addCredentials(settings)
	}
}

// shortVarSecrets returns the scope's secrets that are too short to be masked everywhere.
func (s *scope) shortVarSecrets() []string {
	short := slices.Clone(s.shortSecrets)
	for _, path := range s.secretVars {
		short = append(short, s.hidePath(path)...)
	}
	return short
}

// markSecret makes secret the vars that hold one of some values, so that the steps using them mask it.
func (s *scope) markSecret(values []string) {
	for name, value := range s.vars {
		if len(values) > 0 && slices.Contains(values, jsonvalue.Text(value)) {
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
	if variable, isEnv := strings.CutPrefix(name, "env."); ok && isEnv && secret.IsSecretName(variable) {
		s.hide(value)
	}
	// A reference asks for its whole path first. Answering that tells which part of a var the step uses.
	if path, isVar := strings.CutPrefix(name, "vars."); isVar {
		if part, err := s.scope.valueAt(path); err == nil {
			s.hideUsed(path, part)
			return part, true
		}
	}
	return value, ok
}

func (s *stepRun) hideUsed(path string, value any) {
	for _, marked := range s.scope.secretVars {
		switch {
		case !within(path, marked) && !within(marked, path):
		case s.scope.holdsReply(marked):
			s.hidePartOfReply(value)
		case within(path, marked):
			s.hide(value)
		default:
			s.hideIn(s.scope, []string{marked})
		}
	}
}

// hidePartOfReply masks in this step alone what is too short to be masked elsewhere. A small number stays.
func (s *stepRun) hidePartOfReply(value any) {
	s.scope.secrets.addTelling(value)
	_, isText := value.(string)
	for _, text := range jsonvalue.Leaves(value) {
		if !secret.IsTelling(text) && (isText || utf8.RuneCountInString(text) >= secret.MinLength) {
			s.record.shortSecrets = append(s.record.shortSecrets, text)
		}
	}
}

func (s *stepRun) hide(value any) {
	s.record.shortSecrets = append(s.record.shortSecrets, s.scope.secrets.add(value)...)
}

// hideIn masks in this step what some entries of secrets name in a scope.
func (s *stepRun) hideIn(scope *scope, paths []string) {
	for _, path := range paths {
		s.record.shortSecrets = append(s.record.shortSecrets, scope.hidePath(path)...)
	}
}

// hideArgs notes the secrets among the step's keys.
func (s *stepRun) hideArgs() {
	s.record.shortSecrets = append(s.record.shortSecrets, s.scope.secrets.addCredentials(s.args)...)
	if s.control.flag("secret") {
		s.hide(map[string]any(s.args.only("text", "value", "code")))
	}
}

// hideResult notes the secrets that a value has under a name, whether or not it comes to be saved.
func (s *stepRun) hideResult(name string, value any) {
	alone := &scope{environment: s.scope.environment, vars: map[string]any{name: value}}
	s.hideIn(alone, s.scope.secretVars)
	if !s.control.flag("secret") {
		return
	}
	if _, isText := value.(string); isText {
		s.hide(value)
	}
	s.scope.secrets.addTelling(value)
}

func (s *stepRun) save(name string, value any) {
	s.hideResult(name, value)
	s.scope.save(name, value)
	s.traceSaved(name, value)
	// A misspelt path would leave its secret in plain sight.
	for _, path := range s.scope.secretVars {
		if _, err := s.scope.valueAt(path); err != nil && within(path, name) {
			s.record.warn(fmt.Sprintf("secrets names %s, which masks nothing: %v", path, err))
		}
	}
}
