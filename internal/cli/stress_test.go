package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// racyPage takes it for granted that the currency, which it asks for first, arrives before the price.
const racyPage = `<!doctype html><title>Shop</title><script>
let currency;
const visit = '?visit=' + Math.random();
fetch('/currency' + visit).then(async (reply) => {
  currency = await reply.text();
  fetch('/seen' + visit);
});
fetch('/price' + visit).then(async (reply) => {
  const price = await reply.text();
  document.body.innerHTML = '<output>' + price + ' ' + currency + '</output>';
});
</script><body>`

// racyShop takes 250 ms for a price. So that plain runs are quick and sure, it answers early once
// the page has the currency, and late if the currency was asked for in time.
func racyShop() http.Handler {
	type visit struct{ asked, seen chan struct{} }
	var visits sync.Map
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		found, _ := visits.LoadOrStore(r.URL.RawQuery, visit{make(chan struct{}), make(chan struct{})})
		switch v := found.(visit); r.URL.Path {
		case "/currency":
			close(v.asked)
			_, _ = fmt.Fprint(w, "EUR")
		case "/seen":
			close(v.seen)
		case "/price":
			select {
			case <-v.asked:
				select {
				case <-v.seen:
				case <-r.Context().Done():
				}
			case <-time.After(250 * time.Millisecond):
			}
			_, _ = fmt.Fprint(w, "12")
		default:
			_, _ = fmt.Fprint(w, racyPage)
		}
	})
}

func TestStressExposesARaceThatPlainRunsPass(t *testing.T) {
	t.Parallel()
	shop, dir := httptest.NewServer(racyShop()), t.TempDir()
	defer shop.Close()
	writeFiles(t, dir, "flowctl.yaml", "base_url: "+shop.URL, "flows/price.yaml", `steps:
  - { do: nav, url: / }
  - { do: read, selector: output, save_as: shown, auto_wait_ms: 30000 }
  - { id: total, expect: { text: 12 EUR }, max_wait_ms: 200 }
`)
	wantText(t, start(t, dir, "run", "--repeat", "20", "--workers", "1").exits(0), "20 passed")

	// About one seed in seven exposes it. Of these two, one does by a wide margin and one cannot.
	output := start(t, dir, "run", "--stress", "--repeat", "2", "--seed", "79").exits(1)
	found := regexp.MustCompile(`price \(flows/price.yaml\): 1 of 2 runs failed\n +50%  total expect \(line 4\), first with seed 80\n +flowctl (.*)`).FindStringSubmatch(output)
	if found == nil {
		t.Fatalf("no failure rate in:\n%s", output)
	}
	wantText(t, start(t, dir, strings.Fields(found[1])...).exits(1), "12 undefined", "1 failed in")
}
