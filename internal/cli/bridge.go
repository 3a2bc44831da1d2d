package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowctl/flowctl/internal/fileio"
	"github.com/flowctl/flowctl/internal/serve/bridge"
	"github.com/flowctl/flowctl/internal/serve/mcpserver"
	"github.com/flowctl/flowctl/project"
)

const (
	defaultBridgePort = 8766
	portVariable      = "BRIDGE_PORT"
	tokenVariable     = "BRIDGE_TOKEN"
	// mcpPatience is how long teardowns get once the client has gone, since clients soon kill a server that stays.
	mcpPatience = 1500 * time.Millisecond
)

func (a *app) bridgeCommands() []*cobra.Command {
	return []*cobra.Command{
		a.serveCommand(), a.mcpCommand(), a.extensionCommand(), a.pagesCommand(), a.eventsCommand(), a.snapCommand(), a.callCommand(), a.agentCommand(),
	}
}

// portFlag is --port, which falls back on the environment.
type portFlag struct{ given string }

func addPort(cmd *cobra.Command) *portFlag {
	p := &portFlag{}
	cmd.Flags().StringVar(&p.given, "port", "", fmt.Sprintf("the broker's `PORT` on 127.0.0.1 (default: $%s, else %d)", portVariable, defaultBridgePort))
	return p
}

func (p *portFlag) options() (bridge.Options, error) {
	options := bridge.Options{Port: defaultBridgePort, Token: os.Getenv(tokenVariable)}
	source, text := "--port", p.given
	if text == "" {
		source, text = portVariable, os.Getenv(portVariable)
	}
	if text != "" {
		port, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return options, fmt.Errorf("%s must be a number from 0 to 65535, not %q", source, text)
		}
		options.Port = int(port)
	}
	return options, nil
}

// serveFlags are those of serve and mcp.
type serveFlags struct {
	*flags
	port                *portFlag
	launch              bool
	url, flowsDir       string
	allowEnv, allowDirs []string
	allowExtensions     []string
}

func newServeFlags(cmd *cobra.Command) *serveFlags {
	f := &serveFlags{flags: newFlags(cmd.Flags()), port: addPort(cmd)}
	f.set.BoolVar(&f.launch, "launch", false, "start a managed browser at once, with one tab")
	f.set.StringVar(&f.url, "url", "", "open `URL` in that tab (implies --launch)")
	f.set.StringVar(&f.flowsDir, "flows-dir", "", "keep the library in `DIR` (default "+project.DefaultFlows+")")
	f.set.StringSliceVar(&f.allowEnv, "allow-env", nil, "let flows and commands read the environment variable `NAME` (repeatable)")
	f.set.StringArrayVar(&f.allowDirs, "allow-dir", nil, "let flows and commands read the files under `DIR` too (repeatable)")
	f.set.StringSliceVar(&f.allowExtensions, "allow-extension", nil, "take the extension with this `ID` for flowctl's (repeatable)")
	f.set.StringVar(&f.given.Artifacts, "artifacts", "", "keep screenshots and downloads in `DIR` (default "+project.DefaultArtifacts+")")
	f.addTarget()
	f.addValues()
	f.set.Lookup("env-file").Usage = "let flows and commands read the variables in `FILE`"
	f.addBrowser()
	f.addBrowsing()
	return f
}

func (f *serveFlags) options(p *project.Project, config *bridge.Config) (bridge.Options, error) {
	options, err := f.port.options()
	if err != nil {
		return options, err
	}
	if options.FlowsDir = f.flowsDir; f.flowsDir == "" {
		options.FlowsDir = filepath.Join(p.Dir, project.DefaultFlows)
	}
	if options.FlowsDir, err = filepath.Abs(options.FlowsDir); err != nil {
		return options, environment(err)
	}
	if info, err := os.Stat(options.FlowsDir); err == nil && !info.IsDir() {
		return options, fmt.Errorf("--flows-dir: %s is not a folder", fileio.Nearby(options.FlowsDir))
	}
	for _, dir := range f.allowDirs {
		absolute, _ := filepath.Abs(dir) // It worked just above.
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return options, fmt.Errorf("--allow-dir: there is no folder %q", dir)
		}
		options.AllowDirs = append(options.AllowDirs, absolute)
	}
	options.Env = map[string]string{}
	for _, name := range f.allowEnv {
		if value, ok := config.Runner.Env(name); ok {
			options.Env[name] = value
		}
	}
	// The config's env file is for runs from the command line: it grants nothing here.
	if f.given.EnvFile != "" {
		maps.Copy(options.Env, p.Env)
	}
	options.Config = *config
	return options, nil
}

// serving is a service with its MCP face, while serve or mcp runs.
type serving struct {
	*bridge.Service
	mcp    *mcpserver.Server
	routes map[string]http.Handler
	// launch does what --launch asks for, if anything.
	launch func() error
}

// withService calls use with a context that ends at the first signal, and closes everything afterwards.
func (a *app) withService(ctx context.Context, f *serveFlags, patience time.Duration, use func(context.Context, serving) error) error {
	first, second, stop := watchSignals(ctx)
	defer stop()
	live := &liveConfig{flags: f.flags}
	defer live.close()
	p, config, err := live.read()
	a.mask = p.Mask
	if err != nil {
		return err
	}
	options, err := f.options(p, config)
	if err != nil {
		return err
	}
	if options.Extensions, err = a.extensionCheck(f.allowExtensions); err != nil {
		return err
	}
	options.Reload, options.Project = live.reload, f.loadWith
	service := bridge.New(options)
	defer func() {
		patient, cancel := context.WithTimeout(second, patience)
		defer cancel()
		a.warn(service.Close(patient))
	}()
	server, err := mcpserver.New(service, version())
	if err != nil {
		return err
	}
	return use(first, serving{Service: service, mcp: server, routes: server.Routes(), launch: func() error {
		if !f.launch && f.url == "" {
			return nil
		}
		if err := service.Launch(first, f.url); first.Err() == nil {
			return environment(err)
		}
		return nil
	}})
}

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Run the broker, for HTTP and MCP clients and your own Chrome",
		Long:    "Run the broker until interrupted. --port 0 picks a free port. With $" + tokenVariable + " set, every request needs that token.",
		Example: "  flowctl serve --launch --url http://localhost:3000",
		Args:    cobra.NoArgs,
	}
	f := newServeFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.withService(cmd.Context(), f, time.Minute, func(ctx context.Context, s serving) error {
			if err := s.Host(s.routes); err != nil {
				return environment(fmt.Errorf("%w; stop what has the port, or choose another with --port", err))
			}
			// Whoever waits for the address finds the page there.
			if err := s.launch(); err != nil {
				return err
			}
			say(a.stderr, "flowctl: the broker is at http://%s", s.Addr())
			<-ctx.Done()
			return nil
		})
	}
	return cmd
}

func (a *app) mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve MCP on standard input and output",
		Long: "Serve MCP until standard input ends. It hosts the broker, or shares the pages of the flowctl broker that has the port.\n" +
			"With no page online it starts a managed browser on first need.",
		Args: cobra.NoArgs,
	}
	f := newServeFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.withService(cmd.Context(), f, mcpPatience, func(ctx context.Context, s serving) error {
			s.Share(s.routes, func(news string) { say(a.stderr, "flowctl: %s", news) })
			if err := s.launch(); err != nil {
				return err
			}
			if err := s.mcp.ServeStream(ctx, cmd.InOrStdin(), a.stdout); err != nil && !errors.Is(err, io.ErrClosedPipe) {
				return fmt.Errorf("the MCP connection ended: %w", err)
			}
			return nil
		})
	}
	return cmd
}
