package firefox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/flowctl/flowctl/internal/engine/proc"
	"github.com/flowctl/flowctl/internal/engine/scratch"
	"github.com/flowctl/flowctl/internal/wait"
)

// Options say which Firefox to start, and how.
type Options struct {
	// Path is given to Find.
	Path string
	// Args are added to the command line.
	Args   []string
	Headed bool
}

// Process is a running Firefox. It is safe for concurrent use.
type Process struct {
	// Dir is a private folder that Firefox can read and write. It holds "profile", "home",
	// "downloads" and "lock"; other names are the caller's. Close removes it.
	Dir string
	// Downloads is where it saves files.
	Downloads string
	// Path is the program that was found.
	Path string
	// Origin is the one that flowctl's extension will have. It cannot be guessed.
	Origin string

	tree    *proc.Tree
	scratch *scratch.Folder
	swept   <-chan struct{}

	closed   atomic.Bool
	closing  sync.Once
	closeErr error
}

// Start returns as soon as Firefox is spawned. It runs until Close.
func Start(opts Options) (*Process, error) {
	if i := slices.IndexFunc(opts.Args, reservedArg.MatchString); i >= 0 {
		return nil, fmt.Errorf("the browser argument %s would undo how flowctl starts Firefox", opts.Args[i])
	}
	path, err := Find(opts.Path)
	if err != nil {
		return nil, err
	}
	p := &Process{Path: path}
	if p.scratch, err = newScratch(path); err != nil {
		return nil, fmt.Errorf("cannot make a folder for the browser's profile: %w", err)
	}
	p.Dir = p.scratch.Dir
	if err := p.spawn(opts); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start the browser %s: %w", path, err), p.scratch.Remove())
	}
	p.swept = wait.Go(func() { scratch.Sweep(filepath.Dir(p.Dir)) })
	return p, nil
}

var reservedArg = regexp.MustCompile(`(?i)^--?(p|profile|profilemanager|marionette|remote-[\w-]+)(=|$)`)

func newScratch(program string) (*scratch.Folder, error) {
	parent, err := filepath.Abs(os.TempDir())
	if isSnap(program) {
		parent, err = scratch.SnapParent(Name)
	}
	if err != nil {
		return nil, err
	}
	return scratch.New(parent)
}

func (p *Process) spawn(opts Options) (err error) {
	profile, home := filepath.Join(p.Dir, "profile"), filepath.Join(p.Dir, "home")
	p.Downloads = filepath.Join(p.Dir, "downloads")
	host := newUUID()
	p.Origin = "moz-extension://" + host
	if err := errors.Join(seedProfile(profile, host, p.Downloads), os.Mkdir(home, 0o700), os.Mkdir(p.Downloads, 0o700)); err != nil {
		return err
	}
	args := []string{"--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-origins", p.Origin, "--remote-allow-system-access"}
	env := []string{"MOZ_CRASHREPORTER_DISABLE=1", "TMPDIR=" + home, "TMP=" + home, "TEMP=" + home}
	// Firefox leaves files in the home whatever its profile, but a display's credentials are there too.
	if !opts.Headed {
		args = append(args, "--headless")
		env = append(env, "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home, "XDG_DATA_HOME="+home)
	}
	cmd := exec.Command(p.Path, slices.Concat(args, opts.Args, []string{"about:blank"})...)
	cmd.Env = append(os.Environ(), env...)
	p.tree, err = proc.Start(cmd, p.Dir)
	return err
}

func newUUID() string {
	b := make([]byte, 16)
	_, _ = rand.Read(b) // It never fails.
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// Pid is the id of Firefox's main process.
func (p *Process) Pid() int { return p.tree.Pid() }

// Exited is closed when the main process has ended.
func (p *Process) Exited() <-chan struct{} { return p.tree.Exited() }

var listening = regexp.MustCompile(`WebDriver BiDi listening on (ws://\S+)\n`)

// address waits until Firefox has printed where it listens.
func (p *Process) address(ctx context.Context) (string, error) {
	for {
		if found := listening.FindStringSubmatch(p.tree.Output()); found != nil {
			return found[1] + "/session", nil
		}
		if p.tree.State() != nil {
			return "", errors.New("it never listened for WebDriver BiDi")
		}
		if !wait.Sleep(ctx.Done(), 5*time.Millisecond) {
			return "", context.Cause(ctx)
		}
	}
}

var remedies = map[string]string{
	"no DISPLAY":                           "There is no display for a window. Run under `xvfb-run`, or without --headed.",
	"cannot open display":                  "There is no display for a window. Run under `xvfb-run`, or without --headed.",
	"cannot open shared object file":       "A system library that Firefox needs is missing. Install Firefox with the system's package manager.",
	"error while loading shared libraries": "A system library that Firefox needs is missing. Install Firefox with the system's package manager.",
}

// Explain adds to an error how Firefox ended, if it has, with the end of its output and the remedy.
func (p *Process) Explain(err error) error {
	if p.closed.Load() {
		return err
	}
	wait.Sleep(p.tree.Exited(), time.Second) // Its sockets close a moment before the exit can be seen.
	state := p.tree.State()
	if state == nil {
		return err
	}
	output, advice := p.tree.Output(), ""
	if state.String() == "signal: killed" {
		advice = "\nIf nobody killed it, the system ran out of memory: try fewer --workers."
	}
	for sign, remedy := range remedies {
		if strings.Contains(output, sign) {
			advice = "\n" + remedy
		}
	}
	return fmt.Errorf("the browser %s ended unexpectedly (%s): %w%s%s", p.Path, state, err, proc.Excerpt(output, 8), advice)
}

// Close kills Firefox and removes Dir. It may be called more than once.
func (p *Process) Close() error {
	p.closing.Do(func() {
		p.closed.Store(true)
		p.tree.Stop(0)
		p.closeErr = p.scratch.Remove()
		<-p.swept
	})
	return p.closeErr
}
