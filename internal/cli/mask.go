package cli

import "github.com/flowctl/flowctl/internal/secret"

// masker hides the secrets that were expanded into the config, in the text that does not come from the runner.
// A nil masker hides only the passwords of URLs.
type masker struct{ secrets secret.Masker }

func newMasker(secrets []string) *masker {
	if len(secrets) == 0 {
		return nil
	}
	m := &masker{}
	for _, value := range secrets {
		m.secrets.Add(value)
	}
	return m
}

func (m *masker) text(text string) string {
	if m == nil {
		return secret.MaskURLs(text)
	}
	return secret.MaskURLs(m.secrets.Mask(text))
}
