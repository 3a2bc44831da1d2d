package agent

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/flowctl/flowctl/internal/wait"
)

const (
	maxAttempts   = 5
	maxRetryPause = time.Minute
	requestLimit  = 2 * time.Minute
	maxReplyBytes = 4 << 20
)

// Model is an OpenAI-compatible chat API.
type Model struct {
	// BaseURL is what comes before /chat/completions.
	BaseURL, Key, Name string
	// FirstPause comes before the first retry, and doubles, unless the API says how long to wait.
	FirstPause time.Duration
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// passing marks an error that is worth another try.
type passing struct {
	error
	// retryAfter is the header of that name.
	retryAfter string
}

func (m Model) complete(ctx context.Context, messages []message) (string, error) {
	body, err := json.Marshal(map[string]any{"model": m.Name, "messages": messages})
	if err != nil {
		return "", err
	}
	for attempt, pause := 1, m.FirstPause; ; attempt, pause = attempt+1, 2*pause {
		content, err := m.post(ctx, body)
		again, worthRetry := errors.AsType[passing](err)
		switch {
		case err == nil:
			return content, nil
		case ctx.Err() != nil:
			return "", ctx.Err()
		case !worthRetry:
			return "", err
		case attempt == maxAttempts:
			return "", fmt.Errorf("%w (tried %d times)", err, attempt)
		}
		delay := pause
		if seconds, err := strconv.ParseUint(again.retryAfter, 10, 16); err == nil {
			delay = time.Duration(seconds) * time.Second
		}
		if !wait.Sleep(ctx.Done(), min(delay, maxRetryPause)) {
			return "", ctx.Err()
		}
	}
}

func (m Model) post(ctx context.Context, body []byte) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimRight(m.BaseURL, "/")+"/chat/completions", bytes.NewReader(body))
	if err != nil || request.URL.Scheme != "http" && request.URL.Scheme != "https" {
		return "", errors.New("OPENAI_BASE_URL is not a URL such as http://localhost:11434/v1")
	}
	request.Header.Set("Content-Type", "application/json")
	if m.Key != "" {
		request.Header.Set("Authorization", "Bearer "+m.Key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", passing{error: fmt.Errorf("the model's API did not answer: %w", err)}
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return "", passing{error: fmt.Errorf("the model's API broke off: %w", err)}
	}
	var reply reply
	_ = json.Unmarshal(data, &reply) // Whatever else it is gets quoted.
	if response.StatusCode == http.StatusOK && len(reply.Choices) > 0 {
		return reply.Choices[0].Message.answer()
	}
	said := cmp.Or(reply.Error.Message, string(data))
	if m.Key != "" {
		said = strings.ReplaceAll(said, m.Key, "***")
	}
	err = fmt.Errorf("the model's API answered %s with no completion: %.300s", response.Status, said)
	if response.StatusCode == http.StatusTooManyRequests && !reply.isOutOfCredit() || response.StatusCode >= http.StatusInternalServerError {
		return "", passing{err, response.Header.Get("Retry-After")}
	}
	return "", err
}
