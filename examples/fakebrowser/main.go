// Command fakebrowser runs a flow against a browser of its own: a table of pages and their text.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// site holds the text of each page, by address.
type site map[string]string

func (s site) Version() string { return "Fake/1" }

func (s site) Open(context.Context) (runner.Session, error) { return &tab{site: s}, nil }

type tab struct {
	site site
	url  string
}

func (t *tab) Do(_ context.Context, command runner.Command) (runner.Reply, error) {
	refusal := t.perform(command)
	return runner.Reply{URL: t.url, Failure: refusal}, nil
}

// perform refuses what it does not know. A fake that passed it would pass broken flows.
func (t *tab) perform(command runner.Command) *runner.Refusal {
	switch command.Action {
	case "configure", "flush":
	case "nav":
		t.url = fmt.Sprint(command.Args["url"])
	case "expect":
		for _, claim := range command.Args["claims"].([]runner.Claim) {
			if claim.Key != "text" {
				return &runner.Refusal{Message: "the fake cannot check " + claim.Key}
			}
			if strings.Contains(t.site[t.url], fmt.Sprint(claim.Want)) == claim.Negated {
				return &runner.Refusal{Message: "text did not hold", Seen: t.site[t.url], Check: claim.Check, Key: claim.Key}
			}
		}
	default:
		return &runner.Refusal{Message: "the fake cannot " + command.Action}
	}
	return nil
}

func (t *tab) Downloads() ([]runner.Download, <-chan struct{}) { return nil, nil }

func (t *tab) Release(bool) {}

func run(ctx context.Context, browser runner.Browser, out io.Writer) error {
	flows, problems := schema.Load([]string{"welcome.yaml"}, schema.LoadOptions{})
	if err := problems.Err(); err != nil {
		return err
	}
	result, err := runner.Run(ctx, browser, flows, runner.Options{BaseURL: "http://shop.test"})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(out, result.Flows[0].Status)
	return err
}

func main() {
	if err := run(context.Background(), site{"http://shop.test/": "Welcome to the shop"}, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
