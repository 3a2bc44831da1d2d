package cli

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestAShellReadsQuotedArgumentsBack(t *testing.T) {
	pieces := []string{"a", " ", "'", `"`, `\`, "$HOME", "`id`", "!", "*", "~", "=", "#", ";", "{a,b}", "\n", "\t", "\x1b", "\xff", "\u202e", "中", "7"}
	random := rand.New(rand.NewPCG(3, 4))
	var args, quoted []string
	for range 500 {
		var arg strings.Builder
		for range random.IntN(5) {
			arg.WriteString(pieces[random.IntN(len(pieces))])
		}
		args, quoted = append(args, arg.String()), append(quoted, shellQuote("linux", arg.String()))
	}
	line := `printf '%s\0' ` + strings.Join(quoted, " ")
	out, err := exec.Command("bash", "-c", line).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); err != nil || !slices.Equal(got, args) {
		t.Errorf("%v\ngot  %q\nwant %q", err, got, args)
	}
	if strings.ContainsAny(line, "\n\t\x1b\u202e") {
		t.Errorf("the line holds control characters: %q", line)
	}
}

func TestPowerShellQuoting(t *testing.T) {
	if got := shellQuote("windows", `C:\it's $x’`); got != `'C:\it''s $x’’'` {
		t.Error(got)
	}
}
