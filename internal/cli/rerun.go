package cli

import (
	"cmp"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/secret"
	"github.com/flowctl/flowctl/runner"
	"github.com/flowctl/flowctl/schema"
)

// rerunFlags are the flags that can change how a flow ends.
var rerunFlags = []string{
	"config", "env-file", "base-url", "serve", "var", "from-step", "stress", "keep-going", "timeout", "isolation",
	"browser", "browser-arg", "headed", "slow-mo", "proxy", "ignore-https-errors",
}

// rerunCommand returns the command line that runs one flow as it ran.
func (r *run) rerunCommand(flow runner.FlowResult) string {
	args := []string{programName(r.args[0]), "run"}
	kept := slices.Clone(rerunFlags)
	isThis := func(f *schema.Flow) bool { return f.File == flow.File }
	if slices.ContainsFunc(r.plan.FlowsAround(), isThis) {
		// These run only around other flows.
		args = append(args, r.paths...)
		kept = append(kept, "project", "tag", "skip-tag", "grep")
	} else {
		args = append(args, r.narrowTo(flow)...)
		if len(r.Written.Tag)+len(r.Written.SkipTag) > 0 {
			kept = append(kept, "tag", "skip-tag")
		}
	}
	r.flags.set.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && slices.Contains(kept, flag.Name) {
			args = append(args, r.flagArgs(flag, flow)...)
		}
	})
	if r.Stress || r.Written.Stress || r.Written.Repeat > 1 {
		args = append(args, "--repeat", "1")
	}
	if r.Written.Shard != "" && r.Part != nil {
		args = append(args, "--shard", "1/1")
	}
	args = append(args, "--seed", strconv.FormatInt(cmp.Or(flow.Seed, r.result.Seed), 10))
	for i, arg := range args {
		args[i] = shellQuote(runtime.GOOS, arg)
	}
	return strings.Join(args, " ")
}

func (r *run) narrowTo(flow runner.FlowResult) []string {
	args := []string{flow.File}
	if strings.HasPrefix(flow.File, "-") {
		args[0] = "./" + flow.File
	}
	if r.plan.FlowsInFile[flow.File] > 1 || r.Written.Grep != "" {
		args = append(args, "--grep", "^"+regexp.QuoteMeta(flow.Flow)+"$")
	}
	if flow.Project != "" {
		args = append(args, "--project", flow.Project)
	}
	return args
}

func (r *run) flagArgs(flag *pflag.Flag, flow runner.FlowResult) []string {
	values := []string{flag.Value.String()}
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		values = list.GetSlice()
	}
	var args []string
	for _, value := range values {
		if name, text, _ := strings.Cut(value, "="); flag.Name == "var" && r.maybeSecret(name, text, flow) {
			value = name + "=" + secret.Placeholder
		}
		switch value = secret.HideUserInfo(value); {
		case flag.Value.Type() == "bool" && value == "true":
			args = append(args, "--"+flag.Name)
		case flag.Value.Type() == "bool" || strings.HasPrefix(value, "-"):
			args = append(args, "--"+flag.Name+"="+value)
		default:
			args = append(args, "--"+flag.Name, value)
		}
	}
	return args
}

var secretName = regexp.MustCompile(`(?i)passw|secret|token|(^|[_-])(pass|pwd|key)($|[_-])|apikey`)

// maybeSecret errs on the side of hiding. The runner also learns of secrets from password fields,
// so once it has masked anything, only the values that it let through are known to be harmless.
func (r *run) maybeSecret(name, value string, flow runner.FlowResult) bool {
	declares := func(f *schema.Flow) bool { return slices.Contains(f.Secrets, name) }
	if secretName.MatchString(name) || slices.ContainsFunc(r.plan.Flows(), declares) {
		return true
	}
	return r.anyMasked() && !strings.Contains(stepTexts(flow.Steps), value)
}

func stepTexts(steps []runner.StepResult) string {
	var text strings.Builder
	for _, step := range steps {
		text.WriteString(step.Params + "\n" + step.URL + "\n" + step.Error + "\n" + stepTexts(step.Steps))
	}
	return text.String()
}

func anythingMasked(result *runner.Result) bool {
	return slices.ContainsFunc(result.Flows, func(flow runner.FlowResult) bool { return strings.Contains(stepTexts(flow.Steps), secret.Placeholder) })
}

// programName is "flowctl" if that finds this program, or if `go run` will have deleted it.
func programName(invoked string) string {
	if found, err := exec.LookPath("flowctl"); strings.Contains(invoked, "go-build") || (err == nil && fileio.RealPath(found) == fileio.RealPath(invoked)) {
		return "flowctl"
	}
	return invoked
}

// shellQuote quotes one argument for a POSIX shell, or on Windows for PowerShell.
func shellQuote(system, arg string) string {
	plain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_./:=", r)
	}
	if arg != "" && arg[0] != '=' && !strings.ContainsFunc(arg, func(r rune) bool { return !plain(r) }) {
		return arg
	}
	if system == "windows" {
		// PowerShell takes curly quotes for quotes too.
		return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(arg) + "'"
	}
	if !strings.ContainsFunc(arg, func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar }) {
		return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	var quoted strings.Builder
	for _, b := range []byte(arg) {
		if b < unicode.MaxASCII && plain(rune(b)) {
			quoted.WriteByte(b)
		} else {
			fmt.Fprintf(&quoted, `\%03o`, b)
		}
	}
	return "$'" + quoted.String() + "'"
}
