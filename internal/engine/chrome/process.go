package chrome

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/flowctl/flowctl/internal/engine/cdp"
	"github.com/flowctl/flowctl/internal/engine/proc"
	"github.com/flowctl/flowctl/internal/engine/scratch"
	"github.com/flowctl/flowctl/internal/wait"
)

// Options say which browser to start, and how.
type Options struct {
	// Path is given to Find.
	Path string
	// Args are added to the command line. Feature lists merge with the built-in ones.
	Args   []string
	Headed bool
	// Shell asks for the headless shell when Path is empty.
	Shell bool
	// Proxy takes all traffic, loopback included, but for the hosts in
	// ProxyBypass (Chrome's rules, such as "127.0.0.1:8766").
	Proxy             string
	ProxyBypass       []string
	IgnoreHTTPSErrors bool
}

// Process is a running browser. It is safe for concurrent use.
type Process struct {
	Conn *cdp.Conn
	// Dir is a private folder that the browser can read and write. It holds
	// "profile", "tmp" and "lock"; other names are the caller's. Close removes it.
	Dir string
	// Path is the program that was found.
	Path string
	// Shell tells that the program is the headless shell, which has no extensions.
	Shell bool

	tree    *proc.Tree
	scratch *scratch.Folder
	swept   <-chan struct{}

	closed   atomic.Bool
	closing  sync.Once
	closeErr error
}

// Start returns as soon as the browser is spawned; calls on Conn wait until it
// is ready. Pass their errors through Explain. The browser runs until Close,
// whatever happens to ctx, so that teardown can follow an interrupt.
func Start(ctx context.Context, opts Options) (*Process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if opts.Shell && opts.Path == "" {
		opts.Path = shellName
	}
	if err := errors.Join(checkArgs(opts.Args), CheckProxy(opts.Proxy)); err != nil {
		return nil, err
	}
	path, err := Find(opts.Path)
	if err != nil {
		return nil, err
	}
	if err := checkName(path); err != nil {
		return nil, err
	}
	p := &Process{Path: path, Shell: opts.Shell || IsShell(path)}
	if opts.Shell = p.Shell; p.Shell && opts.Headed {
		return nil, errors.New("the headless shell cannot show a window, as --headed and record need; use a full browser")
	}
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

func (p *Process) spawn(opts Options) error {
	profile, temp := filepath.Join(p.Dir, "profile"), filepath.Join(p.Dir, tempFolder)
	if err := errors.Join(seedProfile(profile), os.Mkdir(temp, 0o700)); err != nil {
		return err
	}
	m := machine{os: runtime.GOOS, isRoot: os.Geteuid() == 0, smallSharedMemory: smallSharedMemory()}
	cmd := exec.Command(unwrap(p.Path), commandLine(opts, profile, m)...)
	cmd.Env = append(os.Environ(), environment(temp)...)
	if m.os == "linux" && !opts.Shell {
		path, err := refuseAppLinks(p.Dir)
		if err != nil {
			return err
		}
		cmd.Env = append(cmd.Env, path)
	}

	browserReads, commands, err := os.Pipe()
	if err != nil {
		return err
	}
	defer closeFiles(browserReads)
	replies, browserWrites, err := os.Pipe()
	if err != nil {
		closeFiles(commands)
		return err
	}
	defer closeFiles(browserWrites)
	if err = passPipes(cmd, browserReads, browserWrites); err == nil {
		p.tree, err = proc.Start(cmd, p.Dir)
	}
	if err != nil {
		closeFiles(commands, replies)
		return err
	}
	p.Conn = cdp.New(replies, commands)
	return nil
}

// environment keeps the browser's stray files inside the folder that Close removes.
func environment(temp string) []string {
	var env []string
	for _, name := range []string{"TMPDIR", "MAC_CHROMIUM_TMPDIR", "TMP", "TEMP", "BREAKPAD_DUMP_LOCATION"} {
		env = append(env, name+"="+temp)
	}
	return env
}

func closeFiles(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// Pid is the id of the browser's main process.
func (p *Process) Pid() int { return p.tree.Pid() }

// Close kills the browser and removes Dir. The profile is thrown away, so an
// orderly shutdown would only cost time. Close may be called more than once.
func (p *Process) Close() error {
	p.closing.Do(func() {
		p.closed.Store(true)
		// Dying and deleting each take tens of milliseconds, so they overlap.
		var deleting sync.WaitGroup
		deleting.Go(func() { _ = p.scratch.Empty() })
		p.tree.Stop(0)
		p.Conn.Close()
		deleting.Wait()
		p.closeErr = p.scratch.Remove()
		<-p.swept
	})
	return p.closeErr
}
