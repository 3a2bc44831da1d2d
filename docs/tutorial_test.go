package docs_test

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

var (
	// A block of commands, and the block of output that may follow it.
	commandsPattern = regexp.MustCompile("(?ms)^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?")
	exitPattern     = regexp.MustCompile(`(?m)^(.*?) +# exits (\d)$`)
	durationPattern = regexp.MustCompile(`[\d.]+m?s\)`)
)

func TestTheTutorialsCommandsPrintWhatItShows(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("the tutorial needs a browser, and is for Linux")
	}
	const separator = "--- next block ---\n"
	page := readText(t, "tutorial.md")
	blocks := commandsPattern.FindAllStringSubmatch(page, -1)
	var script strings.Builder
	for _, block := range blocks {
		script.WriteString(exitPattern.ReplaceAllString(block[1], `status=0; $1 || status=$$?; test $$status = $2`))
		// The option -e overlooks a failure before &&.
		script.WriteString("test $? = 0\necho " + separator)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "sh", "-ec", script.String())
	shell.Dir = ".."
	shell.WaitDelay = 10 * time.Second
	shell.Env = append(os.Environ(), "TMPDIR="+t.TempDir(), "FLOWCTL_BROWSER=", "GITHUB_ACTIONS=", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	printed := strings.Split(string(output), separator)
	compared := 0
	for i, block := range blocks {
		if block[2] != "" {
			compared++
		}
		for line := range strings.Lines(withoutDurations(block[2])) {
			if !strings.Contains("\n"+withoutDurations(printed[i]), "\n"+line) {
				t.Errorf("%s\nshould print\n%s\nbut printed\n%s", block[1], line, printed[i])
			}
		}
	}
	if shown := strings.Count(page, "```text"); compared == 0 || compared != shown {
		t.Errorf("the page shows %d outputs, and %d were compared", shown, compared)
	}
}

func withoutDurations(text string) string { return durationPattern.ReplaceAllString(text, "…)") }
