package main

import (
	"os/exec"
	"path/filepath"
	"strings"
)

// A contender runs every test of the generated project in its working directory and writes junitFile.
type contender struct {
	name    string
	command func(flowctlPath string) (command, error)
}

type command struct {
	env  []string
	args []string
}

var contenders = []contender{
	{"flowctl", flowctl()},
	{"flowctl-shell", flowctl("--browser", "shell")},
	{"flowctl-auto", flowctl("--config", autoConfig)},
	{"flowctl-shell-auto", flowctl("--config", autoConfig, "--browser", "shell")},
	{"flowctl-context", flowctl("--isolation", "context")},
	{"flowctl-traced", flowctl("--trace", "on-failure")},
	{"flowctl-shell-traced", flowctl("--browser", "shell", "--trace", "on-failure")},
	{"flowctl-firefox", flowctl("--browser", "firefox")},
	{"puppeteer-firefox", puppeteer},
	{"dsl", gopeer("dsl", "")},
	{"dsl-shell", gopeer("dsl", "shell")},
	{"chromedp", gopeer("chromedp", "chromium-headless-shell")},
	{"playwright", playwright("chromium-headless-shell")},
	{"playwright-traced", playwright("chromium-headless-shell", "--trace", "retain-on-failure")},
	{"playwright-chromium", playwright("chromium")},
}

// baselineOf returns the contender that another's ratio is taken against: one in the same engine, and traced if it is.
func baselineOf(name string) string {
	if strings.HasSuffix(name, "-firefox") {
		return "puppeteer-firefox"
	}
	if strings.HasSuffix(name, "-traced") {
		return "playwright-traced"
	}
	return "playwright"
}

func (c contender) canRun(w workload) bool {
	return w.start == nil || strings.HasPrefix(c.name, "flowctl") || strings.HasPrefix(c.name, "playwright")
}

func flowctl(flags ...string) func(string) (command, error) {
	return func(flowctlPath string) (command, error) {
		binary, err := filepath.Abs(flowctlPath)
		return command{args: append([]string{binary, "run", "flows", "--junit", junitFile}, flags...)}, err
	}
}

// gopeer runs a contender of the module in gopeers/, which make bench builds.
func gopeer(name, browser string) func(string) (command, error) {
	return func(string) (command, error) {
		binary, err := filepath.Abs(filepath.Join(buildDir, "gopeers", "gopeers"))
		return command{env: []string{"BENCH_BROWSER=" + browser}, args: []string{binary, name}}, err
	}
}

func playwright(browser string, flags ...string) func(string) (command, error) {
	return func(string) (command, error) {
		browserPath, err := exec.LookPath(browser)
		if err != nil {
			return command{}, err
		}
		// Going through npx would add its start-up time to Playwright's.
		cli, err := filepath.Abs("node_modules/@playwright/test/cli.js")
		return command{env: []string{"BENCH_BROWSER=" + browserPath}, args: append([]string{"node", cli, "test"}, flags...)}, err
	}
}

func puppeteer(string) (command, error) {
	browserPath, err := exec.LookPath("firefox")
	if err != nil {
		return command{}, err
	}
	script, err := filepath.Abs("puppeteer.cjs")
	return command{env: []string{"BENCH_BROWSER=" + browserPath}, args: []string{"node", script}}, err
}
