package bridge_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/flowctl/flowctl/internal/serve/bridge"
	bt "github.com/flowctl/flowctl/internal/serve/bridgetest"
)

const (
	shared   = "# The shop\nx-ping: &ping {do: ping}\n"
	shopFlow = "---\nflow: shop # first\nsteps: [*ping]\n"
	cartFlow = "---\nflow: cart\nsteps: [{do: eval, code: fail}]\n"
	payFlow  = "--- # last\nflow: Pay now\nsteps: [*ping, {do: eval, code: doubt}]\n"
	shopFile = shared + shopFlow + cartFlow + payFlow
)

func statuses(report *bridge.Report) string {
	var all []string
	for _, flow := range report.Flows {
		all = append(all, flow.Flow+":"+string(flow.Status))
	}
	return strings.Join(all, " ")
}

func TestEveryFlowOfAFileRuns(t *testing.T) {
	p := host(t, bridge.Options{})
	bt.Connect(t, p.Client, "a")
	bt.Write(t, p.dir, "flows/shop.yaml", shopFile+"---\nflow: part\nlibrary: true\nsteps: [*ping]\n", "flows/other.yaml", shopFile)
	for _, request := range []bridge.RunRequest{{Name: "shop"}, {Name: "other"}, {YAML: shopFile}} {
		report := p.report(t, request)
		if got := statuses(report); got != "shop:passed cart:failed Pay now:passed" || report.OK || report.Total != 4 || report.Failed != 1 || len(report.Steps) != 4 {
			t.Errorf("%s: %+v", got, report)
		}
	}
	_, reply := p.Send(t, "POST", "/flows/run", `{"name": "shop"}`, nil)
	bt.Contains(t, reply, `{"flow":"shop"`, `"ok":false,"status":"failed"`, `"page":"a","tests_with_doubts":1,"flows":[`, bt.Doubt)

	bt.Contains(t, p.run(t, bridge.RunRequest{Name: "other", FromStep: "s01"}), "refused", "from_step takes one")
	bt.Contains(t, p.run(t, bridge.RunRequest{Name: "shop", FromStep: "s01"}), passed, `ran only \"shop\" of the 3 flows`)
	bt.Contains(t, p.run(t, bridge.RunRequest{Name: "other#Pay now", FromStep: "s02"}), passed, `"total":1`)
	bt.Contains(t, p.run(t, bridge.RunRequest{Name: "shop#nope"}), "there is no flow")
}

func TestEveryListedNameRunsWhatItLists(t *testing.T) {
	p := host(t, bridge.Options{})
	bt.Connect(t, p.Client, "a")
	const ping = "steps: [{do: ping}]\n"
	bt.Write(t, p.dir, "flows/shop.yaml", shopFile, "flows/shop.yml", ping, "flows/admin/shop.yaml", ping, "flows/Sign In.v2.yaml", ping,
		"flows/parts.yaml", "library: true\n"+ping+"---\nlibrary: true\n"+ping)
	var names []string
	for _, file := range p.Flows() {
		for _, entry := range append([]bridge.Entry{file}, file.Flows...) {
			names = append(names, entry.Name)
			if report := p.report(t, bridge.RunRequest{Name: entry.Name}); report.File != entry.File || report.Total != entry.Steps {
				t.Errorf("%+v ran as %+v", entry, report)
			}
			if status, body := p.Send(t, "GET", "/flow/"+url.PathEscape(entry.Name), nil, nil); status != 200 {
				t.Errorf("%s: %d %s", entry.Name, status, body)
			}
		}
	}
	if got, want := strings.Join(names, ", "), "Sign In.v2, parts, parts#parts, parts#2, shop, shop#shop, cart, Pay now, shop.yml, admin/shop.yaml"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSaveKeepsAFilesOtherFlows(t *testing.T) {
	const back = "steps: [{do: back}]\n"
	for _, c := range []struct{ name, source, want, kept string }{
		{"", "flow: shop\n" + back, shared + "---\nflow: shop\n" + back + cartFlow + payFlow, "cart,Pay now"},
		{"", "flow: cart\n" + back, shared + shopFlow + "---\nflow: cart\n" + back + payFlow, "shop,Pay now"},
		{"cart", "flow: basket\nsteps: [*ping]", shared + shopFlow + "---\nflow: basket\nsteps: [*ping]\n" + payFlow, "shop,Pay now"},
		{"shop", "flow: extra\n" + back, shopFile + "---\nflow: extra\n" + back, "shop,cart,Pay now"},
		{"shop", shared + payFlow + cartFlow + shopFlow, shared + payFlow + cartFlow + shopFlow, ""},
	} {
		p := newProject(t, bridge.Options{})
		bt.Write(t, p.dir, "flows/shop.yaml", shopFile)
		entry, err := p.Save(c.name, c.source)
		if got, _ := p.Get("shop"); err != nil || got != c.want || strings.Join(entry.Kept, ",") != c.kept || len(p.Flows()) != 1 {
			t.Errorf("saving %q as %q: %v, kept %q, and the file is:\n%s", c.source, c.name, err, entry.Kept, got)
		}
	}
}

func TestARefusedSaveChangesNothing(t *testing.T) {
	const broken = shopFile + "---\nsteps: [\n"
	for _, c := range []struct{ file, name, source, says string }{
		{shopFile, "cart", "flow: shop\nsteps: [{do: ping}]", "duplicate flow name"},
		{shopFile, "shop", "flow: shop\nsteps: [", "shop.yaml:"},
		{shopFile, "shop", "# nothing", "holds no flow"},
		{broken, "shop", "flow: shop\nsteps: [{do: ping}]", "save the whole file"},
	} {
		p := newProject(t, bridge.Options{})
		bt.Write(t, p.dir, "flows/shop.yaml", c.file)
		_, err := p.Save(c.name, c.source)
		bt.Contains(t, err, c.says)
		if got, _ := p.Get("shop"); got != c.file {
			t.Errorf("saving %q left:\n%s", c.source, got)
		}
	}
}

func TestDeletingAFlowLeavesItsFilesOthers(t *testing.T) {
	p := newProject(t, bridge.Options{})
	bt.Write(t, p.dir, "flows/shop.yaml", shopFile)
	bt.Must(t, p.Delete("cart"))
	if got, _ := p.Get("shop"); got != shared+shopFlow+payFlow {
		t.Error(got)
	}
}
