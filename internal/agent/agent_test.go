package agent_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"time"

	"github.com/flowctl/flowctl/internal/agent"
	"github.com/flowctl/flowctl/internal/bridge"
	bt "github.com/flowctl/flowctl/internal/bridgetest"
)

// trial is a task against a stand-in API, whose answers are completions or HTTP statuses.
type trial struct {
	requests, commands []string
	result             string
	err                error
}

func try(t *testing.T, pause time.Duration, answers ...string) *trial {
	got := &trial{}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		answer := answers[min(len(got.requests), len(answers)-1)]
		got.requests = append(got.requests, r.URL.Path+" "+r.Header.Get("Authorization")+" "+string(body))
		if status, err := strconv.Atoi(answer); err == nil {
			if status == http.StatusTooManyRequests {
				w.Header().Set("Retry-After", "0")
			}
			http.Error(w, `{"error":{"message":"no use for sk-key"}}`, status)
			return
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": map[string]any{"content": answer}}}})
	}))
	defer api.Close()
	got.result, got.err = agent.Agent{
		Model: agent.Model{BaseURL: api.URL + "/v1/", Key: "sk-key", Name: "small", FirstPause: pause}, MaxSteps: 5, Tell: func(string) {},
		Call: func(_ context.Context, command map[string]any) (bridge.Outcome, error) {
			if command["action"] == "snapshot" {
				return bridge.Outcome{OK: true, Data: fmt.Sprint("page after ", len(got.commands))}, nil
			}
			got.commands = append(got.commands, fmt.Sprint(command))
			return bridge.Outcome{OK: command["bid"] != json.Number("9"), Error: "bid 9 is stale"}, nil
		},
	}.Do(t.Context(), "buy tea")
	return got
}

const done = `{"action":"done","result":"bought"}`

func TestTheModelLearnsOfEachOutcome(t *testing.T) {
	got := try(t, 0, "I would rather talk {", `{"action":"eval","code":"1"}`, `{"action":"click","bid":9}`,
		"Now {this}:\n```json\n{\"thought\":\"hm\",\"action\":\"click\",\"bid\":1}\n```", done)
	if got.err != nil || got.result != "bought" || fmt.Sprint(got.commands) != "[map[action:click bid:9] map[action:click bid:1]]" {
		t.Fatalf("%+v", got)
	}
	last := got.requests[4]
	bt.Contains(t, last, "/v1/chat/completions Bearer sk-key", `"model":"small"`, "buy tea", "failed: answer with one JSON object", "bid 9 is stale", "page after 2")
	bt.Lacks(t, last, "page after 1")
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		answers  []string
		pause    time.Duration
		requests int
		says     string
		notDone  bool
	}{
		{[]string{"429", "429", done}, time.Hour, 3, "<nil>", false},
		{[]string{"500", "503", done}, time.Millisecond, 3, "<nil>", false},
		{[]string{"500"}, time.Millisecond, 5, "tried 5 times", false},
		{[]string{"401"}, 0, 1, "no use for ***", false},
		{[]string{"200"}, 0, 1, "no completion", false},
		{[]string{`{"action":"fail","result":"sold out"}`}, 0, 1, "sold out", true},
		{[]string{`{"action":"back"}`}, 0, 5, "limit of 5 steps", true},
	} {
		got := try(t, c.pause, c.answers...)
		bt.Contains(t, got.err, c.says)
		if len(got.requests) != c.requests || errors.Is(got.err, agent.ErrNotDone) != c.notDone {
			t.Errorf("%v: %d requests, %v", c.answers, len(got.requests), got.err)
		}
	}
}
