package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	junitFile  = "junit.xml"
	autoConfig = "auto.yaml"
)

// Playwright's fastest set-up that still isolates tests: one plain JavaScript file, tests spread
// over the workers, and no trace, video or screenshot.
const playwrightConfig = `module.exports = {
  testDir: ".",
  outputDir: "playwright-results",
  fullyParallel: true,
  workers: %d,
  timeout: 300000,
  reporter: [["dot"], ["junit", { outputFile: %s }]],
  captureGitInfo: { commit: false, diff: false },
  use: { baseURL: %s, actionTimeout: 30000, launchOptions: { executablePath: process.env.BENCH_BROWSER } },
};
`

// generate writes the workload into dir as a flowctl project, as a Playwright project and as tests for Puppeteer.
func generate(w workload, dir, baseURL string) error {
	files := map[string]string{
		"flowctl.yaml":         fmt.Sprintf("base_url: %s\nworkers: %d\n", quote(baseURL), w.workers),
		autoConfig:             fmt.Sprintf("base_url: %s\nworkers: auto\ndefaults: { animations: skip }\n", quote(baseURL)),
		"playwright.config.js": fmt.Sprintf(playwrightConfig, w.workers, quote(junitFile), quote(baseURL)),
	}
	var spec, plain strings.Builder
	fmt.Fprintf(&plain, "const tests = {};\nmodule.exports = { baseURL: %s, workers: %d, report: %s, tests };\n", quote(baseURL), w.workers, quote(junitFile))
	spec.WriteString("const { test, expect } = require(\"@playwright/test\");\n")
	for test := 1; test <= w.tests; test++ {
		name := fmt.Sprintf("%s-%02d", w.name, test)
		var flow strings.Builder
		fmt.Fprintf(&flow, "flow: %s\nsteps:\n", name)
		fmt.Fprintf(&spec, "\ntest(%s, async ({ page }) => {\n", quote(name))
		fmt.Fprintf(&plain, "\ntests[%s] = async (steps) => {\n", quote(name))
		for _, s := range w.steps(test) {
			fmt.Fprintf(&flow, "  - %s\n", s.flow)
			fmt.Fprintf(&spec, "  await %s;\n", s.playwright)
			fmt.Fprintf(&plain, "  await steps.%s;\n", s.puppeteer)
		}
		spec.WriteString("});\n")
		plain.WriteString("};\n")
		files[filepath.Join("flows", name+".yaml")] = flow.String()
	}
	files["bench.spec.js"], files["puppeteer.tests.cjs"] = spec.String(), plain.String()

	if err := os.MkdirAll(filepath.Join(dir, "flows"), 0o755); err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
