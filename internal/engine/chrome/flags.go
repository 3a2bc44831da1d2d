package chrome

import (
	"fmt"
	"slices"
	"strings"
)

var commonFlags = []string{
	"--remote-debugging-pipe",             // no port for other programs to reach
	"--enable-unsafe-extension-debugging", // Extensions.loadUnpacked needs it before Chrome 149
	"--silent-debugger-extension-api",     // the "is debugging this browser" bar would resize pages
	"--no-startup-window",                 // tabs are opened in contexts of their own

	// Pages act at once, and alike whether or not they are in front.
	"--allow-pre-commit-input",                 // input before a page's first frame would be dropped
	"--disable-back-forward-cache",             // a restored page fires no load events
	"--disable-background-timer-throttling",    // timers of tabs behind others keep their pace
	"--disable-backgrounding-occluded-windows", // covered windows keep painting
	"--disable-renderer-backgrounding",         // and keep their priority
	"--disable-ipc-flooding-protection",        // flows navigate faster than people do
	"--disable-auto-reload",                    // an error page would reload itself in the middle of a step
	"--disable-popup-blocking",                 // a popup must not depend on how recent the click was
	"--disable-smooth-scrolling",               // the wheel and keys scroll in one step
	"--force-color-profile=srgb",               // screenshots do not depend on the monitor
	"--disable-field-trial-config",             // Chromium builds would turn on experiments

	// Nothing asks a question.
	"--no-first-run",                        // the welcome page
	"--no-default-browser-check",            // the default browser bar
	"--disable-search-engine-choice-screen", // the choice screen in Europe
	"--disable-hang-monitor",                // "Page unresponsive"
	"--disable-prompt-on-repost",            // reloading the reply to a POST
	"--disable-infobars",                    // Chrome for Testing's banner
	"--noerrdialogs",                        // fatal errors go to the output
	"--password-store=basic",                // unlocking the Linux keyring
	"--use-mock-keychain",                   // unlocking the macOS keychain

	// No work or traffic that the page did not ask for.
	"--disable-background-networking",                      // update checks and list downloads
	"--disable-component-update",                           // components fetched after start
	"--component-updater=url-source=about:blank",           // and those fetched on demand
	"--disable-component-extensions-with-background-pages", // each costs a process
	"--disable-default-apps",                               // preinstalled web apps
	"--disable-sync",                                       // account sync
	"--disable-domain-reliability",                         // network error reports
	"--disable-breakpad",                                   // crash reports
	"--metrics-recording-only",                             // usage reports
	"--disable-edgeupdater",                                // Edge's updater
	"--disable-updater-scheduler",                          // and Chrome's
	// Even signed out, Chrome keeps asking Google which accounts are signed in.
	`--gaia-config-contents={"urls":{"list_accounts_url":{"url":"about:blank"}}}`,
}

var headlessFlags = []string{
	"--headless",
	"--hide-scrollbars",           // their width differs between systems
	"--enable-unsafe-swiftshader", // WebGL without a GPU, which Chrome is making opt-in
	"--mute-audio",                // headless still reaches the speakers
	// With no mouse attached, (hover: hover) and (pointer: fine) would not match.
	"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
}

var disabledFeatures = []string{
	"PaintHolding",                     // holds back input and frames after a navigation
	"RenderDocument",                   // a new frame host for each navigation is slower
	"BackForwardCache",                 // as --disable-back-forward-cache
	"IntensiveWakeUpThrottling",        // one timer a minute in hidden pages
	"CalculateNativeWinOcclusion",      // Windows would hide covered windows
	"SpareRendererForSitePerProcess",   // with several contexts, one is started and thrown away at each navigation
	"DeferRendererTasksAfterInput",     // holds all tasks after input until a frame has been drawn
	"UrgentMainFrameForInput",          // and draws one early for it
	"WebUIOmniboxPopup",                // a renderer for each window
	"WebUIOmniboxAimPopup",             // and another
	"HttpsUpgrades",                    // http:// must mean http://
	"HttpsFirstBalancedModeAutoEnable", // and show no warning page
	"Translate",                        // language detection and its bubble
	"AutofillServerCommunication",      // sends the shape of forms to Google
	"OptimizationHints",                // fetches hints and models
	"MediaRouter",                      // looks for Cast devices on the network
	"DialMediaRouteProvider",           // likewise
	"GlobalMediaControls",              // a toolbar button
	"LensOverlay",                      // a toolbar button
	"NetworkTimeServiceQuerying",       // asks Google for the time

	"msForceBrowserSignIn",                       // Edge would sign in with the system's account
	"msEdgeUpdateLaunchServicesPreferredVersion", // and register itself with the system as the version to open
}

var systemFlags = map[string][]string{
	// One process fewer to start. Other systems would lose that process's sandbox.
	"linux": {"--enable-features=NetworkServiceInProcess2"},
	"windows": {
		"--do-not-de-elevate",               // in an Administrator's terminal the browser would start again, and lose the pipe
		"--edge-skip-compat-layer-relaunch", // so would Edge in compatibility mode
		"--disable-stack-profiler",          // it can crash Chrome for Testing
	},
}

var systemDisabledFeatures = map[string][]string{
	"darwin":  {"MacAppCodeSignClone"},     // a killed browser would leave a copy of the app behind
	"windows": {"TcpPortRandomizationWin"}, // a random port may still be in use, which fails the request
}

// listFlags take comma-separated lists. Chrome reads only the last of each
// name, so they are merged.
var listFlags = []string{"--disable-features", "--enable-features", "--blink-settings"}

// machine holds the facts that decide flags.
type machine struct {
	os                string
	isRoot            bool
	smallSharedMemory bool
}

// commandLine puts the user's arguments last, where they win.
func commandLine(opts Options, profile string, m machine) []string {
	args := append(slices.Clone(commonFlags), "--user-data-dir="+profile)
	if !opts.Headed {
		args = append(args, headlessFlags...)
	}
	if opts.Shell {
		args = append(args, "--accept-lang=en-US,en") // it would send no such header
		// No route sees a page that is fetched ahead. The full browser's profile turns that off; the shell has no setting.
		args = append(args, "--enable-features=PrefetchMultipleActiveSetSizeLimitForBase:prefetch_multiple_active_set_size_limit_for_base_value/0,"+
			"PrefetchUseContentRefactor:cacheable_duration/0")
	}
	args = append(args, systemFlags[m.os]...)
	if m.isRoot {
		args = append(args, "--no-sandbox") // Chrome refuses to run as root with one
	}
	if m.smallSharedMemory {
		args = append(args, "--disable-dev-shm-usage") // pages crash when /dev/shm fills up
	}
	if opts.IgnoreHTTPSErrors {
		args = append(args, "--ignore-certificate-errors")
	}
	if opts.Proxy != "" {
		// Later rules win, and <-loopback> takes back the built-in exception for loopback.
		bypass := append([]string{"<-loopback>"}, opts.ProxyBypass...)
		args = append(args, "--proxy-server="+strings.TrimSuffix(opts.Proxy, "/"), "--proxy-bypass-list="+strings.Join(bypass, ";"))
	}
	// Disabling beats enabling in Chrome, so leave alone what the user enables.
	enabled := listValues(opts.Args, "--enable-features")
	disabled := slices.DeleteFunc(slices.Concat(disabledFeatures, systemDisabledFeatures[m.os]), func(feature string) bool {
		return slices.ContainsFunc(enabled, func(entry string) bool { return featureName(entry) == feature })
	})
	args = append(args, "--disable-features="+strings.Join(disabled, ","))
	return mergeLists(append(args, opts.Args...))
}

// featureName strips the trial and parameters from "Name<Trial:key/value".
func featureName(entry string) string {
	if end := strings.IndexAny(entry, "<:."); end >= 0 {
		return entry[:end]
	}
	return entry
}

func listValues(args []string, flag string) []string {
	var values []string
	for _, arg := range args {
		if list, ok := strings.CutPrefix(arg, flag+"="); ok && list != "" {
			values = append(values, strings.Split(list, ",")...)
		}
	}
	return values
}

func mergeLists(args []string) []string {
	for _, flag := range listFlags {
		values := listValues(args, flag)
		args = slices.DeleteFunc(args, func(arg string) bool { return strings.HasPrefix(arg, flag+"=") })
		if len(values) > 0 {
			args = append(args, flag+"="+strings.Join(values, ","))
		}
	}
	return args
}

// checkArgs refuses what would open a page or put a real profile at risk.
func checkArgs(args []string) error {
	for _, arg := range args {
		name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case !strings.HasPrefix(arg, "-") || name == "":
			return fmt.Errorf("browser argument %q is not a flag; write it as --name or --name=value", arg)
		case name == "user-data-dir":
			return fmt.Errorf("browser argument %q is not allowed: flowctl clears cookies and storage, so it only uses a fresh profile", arg)
		}
	}
	return nil
}
