package reporters

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/flowctl/flowctl/runner"
)

// ReadJSON reads what JSON wrote, a step at a time. Unless spoolDir is empty, pictures and snapshots are kept as
// files in that folder, which the caller removes once it has done with the result.
func ReadJSON(r io.Reader, spoolDir string) (*runner.Result, error) {
	j := &jsonReader{json.NewDecoder(r), spoolDir, map[string]*runner.Blob{}}
	result := &runner.Result{}
	err := j.object(result, map[string]func() error{"flows": listInto(j, &result.Flows, j.flow)})
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the JSON is empty or cut short")
	}
	if err != nil {
		return nil, fmt.Errorf("near byte %d: %w", j.InputOffset(), err)
	}
	if _, err := j.Token(); !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("near byte %d: something follows the result", j.InputOffset())
	}
	return result, nil
}

type jsonReader struct {
	*json.Decoder
	spoolDir string
	// resources holds by hash the content that later steps leave out.
	resources map[string]*runner.Blob
}

func (j *jsonReader) flow(flow *runner.FlowResult) error {
	return j.object(flow, map[string]func() error{
		"steps": listInto(j, &flow.Steps, j.step), "rows": listInto(j, &flow.Rows, j.row), "attempts": listInto(j, &flow.Attempts, j.attempt),
	})
}

func (j *jsonReader) row(row *runner.RowResult) error {
	return j.object(row, map[string]func() error{"attempts": listInto(j, &row.Attempts, j.attempt)})
}

func (j *jsonReader) attempt(attempt *runner.Attempt) error {
	return j.object(attempt, map[string]func() error{"steps": listInto(j, &attempt.Steps, j.step)})
}

func (j *jsonReader) step(step *runner.StepResult) error {
	if err := j.Decode(step); err != nil {
		return err
	}
	return j.complete(step)
}

// complete gives a step the resources that it shares with earlier ones, and moves its large parts to disk.
func (j *jsonReader) complete(step *runner.StepResult) error {
	var large []interface{ Spool(dir string) error }
	for _, picture := range picturesOf(step) {
		large = append(large, *picture)
	}
	if trace := step.Trace; trace != nil {
		if trace.DOM != nil {
			large = append(large, trace.DOM)
		}
		for i, resource := range trace.Resources {
			if resource.Content != nil {
				j.resources[resource.Hash], large = resource.Content, append(large, resource.Content)
			}
			trace.Resources[i].Content = j.resources[resource.Hash]
		}
	}
	for i := 0; i < len(large) && j.spoolDir != ""; i++ {
		if err := large[i].Spool(j.spoolDir); err != nil {
			return err
		}
	}
	for i := range step.Steps {
		if err := j.complete(&step.Steps[i]); err != nil {
			return err
		}
	}
	return nil
}

// object hands some fields to their own readers, and decodes the others into target.
func (j *jsonReader) object(target any, readers map[string]func() error) error {
	if token, err := j.Token(); err != nil {
		return err
	} else if token != json.Delim('{') {
		return errors.New("expected an object")
	}
	others := map[string]json.RawMessage{}
	for j.More() {
		token, err := j.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		if read := readers[key]; read != nil {
			err = read()
		} else {
			var value json.RawMessage
			err = j.Decode(&value)
			others[key] = value
		}
		if err != nil {
			return err
		}
	}
	if _, err := j.Token(); err != nil {
		return err
	}
	text, err := json.Marshal(others)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, target)
}

func listInto[T any](j *jsonReader, list *[]T, read func(*T) error) func() error {
	return func() error {
		if token, err := j.Token(); err != nil || token == nil {
			return err
		} else if token != json.Delim('[') {
			return errors.New("expected a list")
		}
		for *list = []T{}; j.More(); {
			var item T
			if err := read(&item); err != nil {
				return err
			}
			*list = append(*list, item)
		}
		_, err := j.Token()
		return err
	}
}
