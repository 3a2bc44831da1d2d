package bridge

import (
	_ "embed" // for the index
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/flowctl/flowctl/internal/link/httpjson"
	"github.com/flowctl/flowctl/internal/link/peer"
	"github.com/flowctl/flowctl/schema"
)

const (
	defaultRunWait = 10 * time.Minute
	maxRunWait     = 24 * time.Hour
)

//go:embed index.txt
var index []byte

// routes holds those of the broker's routes that know of commands and flows.
func (s *Service) routes() *http.ServeMux {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.Write(index)
	})
	routes.HandleFunc("POST /call/{page}", s.serveCall)
	routes.HandleFunc("POST /mark/{page}", s.serveCall)
	routes.HandleFunc("GET /client", s.serveClient)
	routes.HandleFunc("GET /peer", peer.Handler(s.pages, s.confine))
	routes.HandleFunc("POST /flows/run", s.serveRun)
	routes.HandleFunc("GET /flows/status", s.serveStatus)
	routes.HandleFunc("GET /flows", func(w http.ResponseWriter, _ *http.Request) { answer(w, s.Flows(), nil) })
	routes.HandleFunc("PUT /flow/{name}", s.serveSave)
	routes.HandleFunc("GET /flow/{name}", func(w http.ResponseWriter, r *http.Request) {
		source, err := s.Get(r.PathValue("name"))
		answer(w, map[string]any{"name": r.PathValue("name"), "yaml": source}, err)
	})
	routes.HandleFunc("DELETE /flow/{name}", func(w http.ResponseWriter, r *http.Request) {
		answer(w, map[string]any{"ok": true, "name": r.PathValue("name")}, s.Delete(r.PathValue("name")))
	})
	return routes
}

// answer writes the error if there is one, with each problem of a flow also in parts.
func answer(w http.ResponseWriter, value any, err error) {
	if err == nil {
		httpjson.Write(w, http.StatusOK, value)
		return
	}
	body := map[string]any{"ok": false, "error": err.Error()}
	if problems, ok := errors.AsType[schema.Diagnostics](err); ok {
		var located []any
		for _, p := range problems {
			if !p.Warning {
				located = append(located, map[string]any{"file": p.File, "line": p.Line, "col": p.Col, "message": p.Message, "fix": p.Fix})
			}
		}
		body["errors"] = located
	}
	httpjson.Write(w, statusOf(err), body)
}

// withDataURL puts a screenshot in the data, for clients that take JSON alone.
func withDataURL(outcome Outcome, err error) (Outcome, error) {
	if outcome.Picture != nil {
		outcome.Data = map[string]any{"format": "png", "dataUrl": outcome.Picture}
	}
	return outcome, err
}

func (s *Service) serveCall(w http.ResponseWriter, r *http.Request) {
	var command map[string]any
	if !httpjson.Read(w, r, &command) {
		return
	}
	var outcome Outcome
	timeout, err := Timeout(json.Number(r.URL.Query().Get("timeout")))
	if err == nil {
		outcome, err = withDataURL(s.Call(r.Context(), r.PathValue("page"), command, timeout))
	}
	answer(w, outcome, err)
}

func (s *Service) serveSave(w http.ResponseWriter, r *http.Request) {
	// What GET gives can be put back.
	var body struct{ Name, YAML string }
	if httpjson.Read(w, r, &body) {
		entry, err := s.Save(r.PathValue("name"), body.YAML)
		answer(w, struct {
			OK bool `json:"ok"`
			Entry
		}{true, entry}, err)
	}
}

func (s *Service) serveRun(w http.ResponseWriter, r *http.Request) {
	var request RunRequest
	if !httpjson.Read(w, r, &request) {
		return
	}
	var run *Run
	patience, err := duration(json.Number(r.URL.Query().Get("timeout")), defaultRunWait, maxRunWait)
	if err == nil {
		run, err = s.Start(r.Context(), request)
	}
	if err != nil {
		answer(w, nil, err)
		return
	}
	if request.Mode == "async" {
		answer(w, withPoll(run.Begun()), nil)
		return
	}
	switch status := run.Wait(r.Context(), patience, nil); {
	case r.Context().Err() != nil:
		run.Cancel() // Nobody knows its id.
	case status.Report != nil:
		answer(w, status.Report, nil)
	default:
		answer(w, withPoll(status), nil)
	}
}

func withPoll(status Status) Status {
	status.Poll = "/flows/status?run_id=" + status.RunID
	return status
}

// Begun is the status of the run at its start.
func (r *Run) Begun() Status {
	status, _ := r.status.Get()
	return Status{RunID: status.RunID, Flow: status.Flow, Status: Running, StepsTotal: status.StepsTotal}
}

func (s *Service) serveStatus(w http.ResponseWriter, r *http.Request) {
	given := r.URL.Query().Get("wait_ms")
	waitMS, err := strconv.ParseUint(given, 10, 31)
	if given != "" && err != nil {
		httpjson.Error(w, http.StatusBadRequest, fmt.Sprintf("wait_ms must be a whole number, not %q", given))
		return
	}
	run, err := s.Run(r.URL.Query().Get("run_id"))
	if err != nil {
		answer(w, nil, err)
		return
	}
	answer(w, run.Wait(r.Context(), min(time.Duration(waitMS)*time.Millisecond, defaultRunWait), nil), nil)
}
