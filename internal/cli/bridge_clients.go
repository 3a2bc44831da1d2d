package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/diag"
	"github.com/flowctl/flowctl/internal/jsonvalue"
	"github.com/flowctl/flowctl/internal/link/peer"
	"github.com/flowctl/flowctl/internal/serve/bridge"
)

const (
	commandTime = 30 * time.Second
	// brokerAnswerTime is above the longest that a broker lets a command take.
	brokerAnswerTime = 130 * time.Second
	startAdvice      = "start one with `flowctl serve`"
)

// join returns a service with the running broker's pages. The caller closes it.
func (p *portFlag) join(ctx context.Context) (*bridge.Service, error) {
	options, err := p.options()
	if err != nil {
		return nil, err
	}
	service := bridge.New(options)
	if err = service.Join(ctx); errors.Is(err, peer.ErrNoBroker) {
		err = fmt.Errorf("%w; %s", err, startAdvice)
	}
	if err != nil {
		return nil, environment(errors.Join(err, service.Close(ctx)))
	}
	return service, nil
}

// request returns the body of the running broker's answer, if that is 200.
func (p *portFlag) request(ctx context.Context, method, path string, body io.Reader) (io.ReadCloser, error) {
	options, err := p.options()
	if err != nil {
		return nil, err
	}
	address := "127.0.0.1:" + strconv.Itoa(options.Port)
	request, err := http.NewRequestWithContext(ctx, method, "http://"+address+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("X-Bridge-Token", options.Token)
	response, err := (&http.Transport{ResponseHeaderTimeout: brokerAnswerTime}).RoundTrip(request)
	if err != nil {
		return nil, environment(fmt.Errorf("%w at %s; %s", peer.ErrNoBroker, address, startAdvice))
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	var refusal struct{ Error string }
	_ = json.NewDecoder(response.Body).Decode(&refusal) // Another program's answer has only its status.
	err = errors.New(cmp.Or(refusal.Error, "the program at "+address+" answered "+response.Status))
	if refusal.Error == "" || response.StatusCode == http.StatusUnauthorized || response.StatusCode >= http.StatusInternalServerError {
		return nil, environment(err)
	}
	return nil, err
}

// sayJSON escapes the controls that JSON allows and a terminal obeys.
func sayJSON(w io.Writer, line string) {
	var safe strings.Builder
	for _, r := range strings.TrimSpace(line) {
		if r >= 0x7f && r <= 0x9f {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	say(w, "%s", diag.Harmless(safe.String()))
}

func (a *app) pagesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "pages", Short: "List the pages of the running broker", Args: cobra.NoArgs}
	port := addPort(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		service, err := port.join(cmd.Context())
		if err != nil {
			return err
		}
		defer service.Close(cmd.Context())
		pages := service.List(cmd.Context()).Pages
		if *asJSON {
			data, err := jsonvalue.Marshal(pages)
			sayJSON(a.stdout, string(data))
			return err
		}
		if len(pages) == 0 {
			say(a.stderr, "No page is online. Open a site in Chrome, click the flowctl icon and press Allow.\n"+
				"If Chrome has no such icon, run flowctl extension DIR and load that folder.")
			return nil
		}
		table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
		say(table, "ID\tMARK\tMODE\tURL\tTITLE")
		for _, page := range pages {
			cells := []string{page.ID, page.Mark, string(page.Mode), page.URL, page.Title}
			for i, cell := range cells {
				cells[i] = diag.Harmless(strings.Join(strings.Fields(cell), " "))
			}
			say(table, "%s", strings.Join(cells, "\t"))
		}
		return table.Flush()
	}
	return cmd
}

func (a *app) eventsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "events", Short: "Print the running broker's events, a line of JSON each, until interrupted", Args: cobra.NoArgs}
	port := addPort(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		stream, err := port.request(cmd.Context(), http.MethodGet, "/events", nil)
		if err != nil {
			return err
		}
		defer stream.Close()
		say(a.stderr, "Waiting for events.")
		for lines := bufio.NewReader(stream); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				return environment(errors.New("the broker ended the stream"))
			}
			if event, ok := strings.CutPrefix(line, "data: "); ok {
				sayJSON(a.stdout, event)
			}
		}
	}
	return cmd
}

func (a *app) snapCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "snap URL_PART", Short: "Print a snapshot of the page with this in its URL, or with this id", Args: cobra.ExactArgs(1)}
	port := addPort(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		service, err := port.join(cmd.Context())
		if err != nil {
			return err
		}
		defer service.Close(cmd.Context())
		page, err := service.Find(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		outcome, err := service.Call(cmd.Context(), page.ID, map[string]any{"action": "snapshot"}, commandTime)
		if err != nil {
			return environment(err)
		}
		if !outcome.OK {
			a.complain(errors.New(outcome.Error))
			return exitStatus(exitFailed)
		}
		snapshot, _ := outcome.Data.(map[string]any)
		say(a.stdout, "%s", diag.Harmless(fmt.Sprintf("%v\n%v (page %s)\n\n%v\n\n%v", snapshot["title"], snapshot["url"], page.ID, snapshot["elements"], snapshot["text"])))
		return nil
	}
	return cmd
}

func (a *app) callCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "call ID JSON",
		Short:   "Run one command on a page of the running broker",
		Long:    "Run one command on the page with an id or a mark, and print {ok, data, error}. With - the command is read from standard input.",
		Example: `  flowctl call k3f9ab '{"action": "click", "role": "button", "name": "Save"}'`,
		Args:    cobra.ExactArgs(2),
	}
	port := addPort(cmd)
	timeout := commandTime
	cmd.Flags().Var((*durationFlag)(&timeout), "timeout", "give up after `DURATION`, at most 2m")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var command io.Reader = strings.NewReader(args[1])
		if args[1] == "-" {
			command = cmd.InOrStdin()
		}
		body, err := port.request(cmd.Context(), http.MethodPost, fmt.Sprintf("/call/%s?timeout=%f", url.PathEscape(args[0]), timeout.Seconds()), command)
		if err != nil {
			return err
		}
		defer body.Close()
		data, err := io.ReadAll(body)
		var outcome struct{ OK bool }
		if err = cmp.Or(err, json.Unmarshal(data, &outcome)); err != nil {
			return environment(fmt.Errorf("read the broker's answer: %w", err))
		}
		if sayJSON(a.stdout, string(data)); !outcome.OK {
			return exitStatus(exitFailed)
		}
		return nil
	}
	return cmd
}
