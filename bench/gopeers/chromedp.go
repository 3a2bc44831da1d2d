package main

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/flowctl/flowctl/bench/gopeers/workload"
)

const testLimit = 5 * time.Minute

type action = chromedp.Action[chromedp.Void]

func runChromedp() error {
	project, err := workload.Load(".")
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(os.Getenv(workload.BrowserVariable)), chromedp.WindowSize(1280, 720))
	ctx, endProcess := chromedp.NewExecAllocator(ctx, options...)
	defer endProcess()
	ctx, endBrowser := chromedp.NewContext(ctx)
	defer endBrowser()
	if err := chromedp.Do(ctx); err != nil {
		return err
	}

	failures, turns := make([]error, len(project.Tests)), make(chan struct{}, project.Workers)
	var running sync.WaitGroup
	for i, test := range project.Tests {
		turns <- struct{}{}
		running.Go(func() {
			failures[i] = playTest(ctx, project.BaseURL, test)
			<-turns
		})
	}
	running.Wait()
	if err := errors.Join(failures...); err != nil {
		return err
	}
	return reportPasses(project.Tests)
}

func playTest(ctx context.Context, baseURL string, test workload.Test) error {
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithNewBrowserContext())
	defer closeTab()
	ctx, cancel := context.WithTimeout(ctx, testLimit)
	defer cancel()
	for i, step := range test.Steps {
		if err := chromedp.Do(ctx, spell(baseURL, step)...); err != nil {
			return fmt.Errorf("%s, step %d: %w", test.Flow, i+1, err)
		}
	}
	return nil
}

func spell(baseURL string, step workload.Step) []action {
	first := chromedp.JSPath(matchesOf(step.Locator) + "[0]")
	expected := matchesOf(step.Expect.Element)
	switch want := step.Expect; {
	case step.Do == "nav":
		return []action{chromedp.Navigate(baseURL + step.URL)}
	case step.Do == "click":
		return []action{until(string(first)), chromedp.Click(first)}
	case step.Do == "check":
		return []action{until(string(first)), chromedp.Click(first), until(string(first) + ".checked")}
	case step.Do == "type":
		return []action{until(string(first)), chromedp.Focus(first), insert(step.Text)}
	case step.Do == "press" && step.Key == "Enter":
		return []action{until(string(first)), chromedp.SendKeys(first, kb.Enter)}
	case step.Do == "select":
		return []action{until(fmt.Sprintf(`[%s].some((e) => e && (e.value = %q, e.dispatchEvent(new Event("change", {bubbles: true}))))`, first, step.Value))}
	case step.Do != "":
		return []action{chromedp.Func(func(context.Context, *chromedp.Target) error {
			return fmt.Errorf("%+v is not spelled for chromedp", step)
		})}
	case want.TextIs != nil:
		return []action{until(fmt.Sprintf("%s[0]?.innerText.trim() === %q", expected, *want.TextIs))}
	case want.Count != nil:
		return []action{until(fmt.Sprintf("%s.length === %d", expected, *want.Count))}
	}
	return []action{until(expected + "[0]?.checkVisibility()")}
}

// chromedp has no roles or labels, so CSS and a search of the text stand in for them.
var selectorOfRole = map[string]string{
	"button": "button", "heading": "h1, h2, h3", "listitem": "li", "checkbox": "[type=checkbox]", "status": "[role=status]",
}

func matchesOf(locator workload.Locator) string {
	selector, name := selectorOfRole[locator.Role], locator.Name
	if locator.Label != "" {
		selector, name = "input, select", locator.Label
	}
	// A button's labels are slow to list, and it is named by its own text.
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => (e.ariaLabel ?? (e.matches("input, select") ? e.labels[0] : e).textContent).includes(%q))`, selector, name)
}

// until polls in the page. chromedp's default waits for animation frames, and its mutation mode misses a changed text node.
func until(expression string) action {
	return func(ctx context.Context, t *chromedp.Target) (chromedp.Void, error) {
		_, err := chromedp.Poll[bool]("!!("+expression+")", chromedp.WithPollingInterval(4*time.Millisecond))(ctx, t)
		return chromedp.Void{}, err
	}
}

// insert enters a text at once, as the other contenders do.
func insert(text string) action {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.InsertText, input.InsertTextParams{Text: text})
		return err
	})
}

func reportPasses(tests []workload.Test) error {
	type testCase struct {
		Name string `xml:"name,attr"`
	}
	var report struct {
		XMLName xml.Name   `xml:"testsuites"`
		Cases   []testCase `xml:"testsuite>testcase"`
	}
	for _, test := range tests {
		report.Cases = append(report.Cases, testCase{test.Flow})
	}
	text, err := xml.Marshal(report)
	if err != nil {
		return err
	}
	return os.WriteFile(workload.Report, text, 0o644)
}
