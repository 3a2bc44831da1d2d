package runner

import (
	"strings"

	"github.com/flowctl/flowctl/internal/secret"
)

// hideHeaders masks the credentials among the headers of a request that a check names or saves.
func (s *stepRun) hideHeaders(request keys) {
	s.record.shortSecrets = append(s.record.shortSecrets, s.scope.secrets.addCredentials(request.only("headers"))...)
	for name, value := range request.child("headers") {
		if secret.IsSecretName(strings.ReplaceAll(name, "-", "")) {
			s.hide(value)
		}
	}
}
