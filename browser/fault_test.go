package browser

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/flowctl/flowctl/runner"
)

var faultSeeds = flag.Uint64("fault-seeds", 1, "how many moments to try each fault at")

const clicksPerFlow = 6

// The page reports each click synchronously, so that the server has heard of all that were delivered.
const countingPage = `<body><output></output><script>
const report = (what) => { const r = new XMLHttpRequest(); r.open('GET', '/report' + location.search + '&what=' + what, false); r.send(); };
report('load');
for (let i = 0; i < 6; i++) {
  const button = document.body.appendChild(document.createElement('button'));
  button.textContent = 'Button ' + i;
  button.onclick = () => { report(i); document.querySelector('output').append(i); };
}
</script>`

func countingFlow(name string) string {
	flow := fmt.Sprintf("flow: %s\nsteps:\n  - { do: nav, url: '/?flow=%[1]s' }\n", name)
	for i := range clicksPerFlow {
		flow += fmt.Sprintf("  - { do: click, text: Button %d }\n", i)
	}
	return flow + "  - expect: { element: output, text_is: '012345' }"
}

func kill(pid int) {
	if process, err := os.FindProcess(pid); err == nil {
		_ = process.Kill()
	}
}

var faults = []struct {
	name, cause string
	inflict     func(*instance) error
}{
	{"renderer", "the tab crashed", crashTabs},
	{"browser", "the browser is gone.*(killed|signal)", func(in *instance) error { kill(in.process.Pid()); return nil }},
	{"worker", "connection to the extension was lost", killWorker},
	{"socket", "connection to the extension was lost", func(in *instance) error { in.extension.Close(); return nil }},
}

type target struct{ TargetID, Type, URL, BrowserContextID string }

func targets(in *instance) ([]target, error) {
	var list struct{ TargetInfos []target }
	err := in.call(in.life, "Target.getTargets", nil, &list)
	return list.TargetInfos, err
}

func crash(in *instance, targetID string) error {
	var attached struct{ SessionID string }
	err := in.call(in.life, "Target.attachToTarget", object{"targetId": targetID, "flatten": true}, &attached)
	in.process.Conn.Send(in.life, attached.SessionID, "Page.crash", nil)
	return err
}

func crashTabs(in *instance) error {
	all, err := targets(in)
	for _, each := range all {
		if strings.Contains(each.URL, "?flow=") {
			return crash(in, each.TargetID)
		}
	}
	return fmt.Errorf("no tab among %v: %w", all, err)
}

func killWorker(in *instance) error {
	all, err := targets(in)
	for _, each := range all {
		if in.site != nil && strings.Contains(each.URL, in.site.addr()) {
			return crash(in, each.TargetID)
		}
		if strings.HasSuffix(each.URL, "/worker/main.js") {
			in.process.Conn.Send(in.life, "", "Target.closeTarget", object{"targetId": each.TargetID})
			return nil
		}
	}
	return fmt.Errorf("no worker among %v: %w", all, err)
}

func TestAFaultFailsOneFlowWithItsCause(t *testing.T) {
	b := launch(t)
	for i, fault := range faults {
		for seed := range *faultSeeds {
			t.Run(fmt.Sprintf("%s/%d", fault.name, seed), func(t *testing.T) {
				moment := []string{"load", "0", "1", "2", "3", "4"}[rand.New(rand.NewPCG(seed, uint64(i))).IntN(6)]
				var mu sync.Mutex
				reports := map[string]int{}
				site := http.NewServeMux()
				site.Handle("/", html(countingPage))
				site.HandleFunc("/report", func(_ http.ResponseWriter, r *http.Request) {
					mu.Lock()
					reports[r.URL.RawQuery]++
					mu.Unlock()
					if r.URL.RawQuery != "flow=hit&what="+moment {
						return
					}
					if err := fault.inflict(b.current()); err != nil {
						t.Error(err)
					}
				})

				flows := run(t, b, runner.Options{BaseURL: serve(t, site)}, countingFlow("hit"), countingFlow("next"))
				if text := failureText(flows[0]); flows[0].OK || !regexp.MustCompile("(?s)"+fault.cause).MatchString(text) {
					t.Errorf("after a fault at %s the flow is %s, with no %q in:\n%s", moment, flows[0].Status, fault.cause, text)
				}
				if !flows[1].OK {
					t.Errorf("the next flow failed:\n%s", failureText(flows[1]))
				}
				mu.Lock()
				defer mu.Unlock()
				for what, count := range reports {
					if count > 1 {
						t.Errorf("%s happened %d times", what, count)
					}
				}
			})
		}
	}
}
