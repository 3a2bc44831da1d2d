package cli

import (
	"slices"

	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/runner"
)

// masker hides the secrets that were expanded into the config, which reach the runner as plain values.
// A nil masker changes nothing.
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
		return text
	}
	return m.secrets.Mask(text)
}

func (m *masker) flow(flow runner.FlowResult) runner.FlowResult {
	if m == nil {
		return flow
	}
	flow.Reason, flow.Steps = m.text(flow.Reason), mapped(flow.Steps, m.step)
	flow.Rows = mapped(flow.Rows, func(row runner.RowResult) runner.RowResult {
		row.Reason = m.text(row.Reason)
		return row
	})
	return flow
}

func (m *masker) step(step runner.StepResult) runner.StepResult {
	step.Params, step.URL, step.Error = m.text(step.Params), m.text(step.URL), m.text(step.Error)
	step.Warnings, step.Steps = mapped(step.Warnings, m.text), mapped(step.Steps, m.step)
	return step
}

func mapped[T any](items []T, change func(T) T) []T {
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = change(item)
	}
	return items
}
