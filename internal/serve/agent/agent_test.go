package agent_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/flowctl/flowctl/internal/serve/agent"
	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

// trial is a task against a stand-in API, whose answers are completions, HTTP statuses, or a status, a space and a body.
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
		code, raw, _ := strings.Cut(answer, " ")
		if status, err := strconv.Atoi(code); err == nil {
			if status == http.StatusTooManyRequests {
				w.Header().Set("Retry-After", "0")
			}
			http.Error(w, cmp.Or(raw, `{"error":{"message":"no use for sk-key"}}`), status)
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
		{[]string{`429 {"error":{"message":"pay up","type":"insufficient_quota","code":null}}`}, 0, 1, "pay up", false},
		{[]string{`429 {"error":{"message":"pay up","code":"insufficient_quota"}}`}, 0, 1, "pay up", false},
		{[]string{`429 {"error":{"message":"slow down","code":429}}`, done}, 0, 2, "<nil>", false},
		{[]string{completed(`"content":null,"refusal":"I will not"`)}, 0, 1, "refused: I will not", true},
		{[]string{completed(`"content":[{"type":"refusal","refusal":"I will not"}]`)}, 0, 1, "refused: I will not", true},
		{[]string{completed(`"content":null,"refusal":null`), done}, 0, 2, "<nil>", false},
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

func completed(message string) string { return `200 {"choices":[{"message":{` + message + `}}]}` }

func TestReasoningIsNotObeyed(t *testing.T) {
	const early, back = `{"action":"done","result":"too early"}`, `{"action":"back"}`
	parts := fmt.Sprintf(`"content":[{"type":"thinking","thinking":[{"type":"text","text":%[1]q}]},{"type":"reasoning","text":%[1]q},`+
		`{"type":"text","text":%q},{"type":"text","text":%q}]`, early, back[:5], back[5:])
	for answer, want := range map[string]string{
		"<think>Is it " + early + "? No.</think>\n" + back:             "[map[action:back]]",
		"Is it " + early + "? No.\n</think>" + back:                    "[map[action:back]]",
		"<think>{</think><thinking>" + early + "</thinking>" + back:    "[map[action:back]]",
		"[THINK]" + early + "[/THINK]" + back:                          "[map[action:back]]",
		back + "<think>" + early + "</think>":                          "[map[action:back]]",
		"<think>Is it " + early:                                        "[]",
		`<think>é</think> {"action":"type","text":"</think>é<think>"}`: "[map[action:type text:</think>é<think>]]",
		completed(parts): "[map[action:back]]",
	} {
		got := try(t, 0, answer, done)
		if got.result != "bought" || fmt.Sprint(got.commands) != want {
			t.Fatalf("%s: %+v", answer, got)
		}
		bt.Lacks(t, got.requests[1], "too early", `"content":""`)
	}
}
