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

// racyPage takes it for granted that the currency, which takes four quick calls, arrives before the slow price.
const racyPage = `<!doctype html><title>Shop</title><script>
let currency;
const visit = '?visit=' + Math.random();
const call = async (path) => (await fetch(path + visit)).text();
(async () => {
  for (const path of ['/session', '/account', '/region']) await call(path);
  currency = await call('/currency');
  call('/seen');
})();
call('/price').then((price) => {
  document.body.innerHTML = '<output>' + price + ' ' + currency + '</output>';
});
</script><body>`

// racyShop takes two seconds for a price. Once either side has won the race, the other waits for it, so
// that only one moment counts. That also keeps plain runs quick.
func racyShop() http.Handler {
	type visit struct{ asked, seen, priced chan struct{} }
	var visits sync.Map
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		found, _ := visits.LoadOrStore(r.URL.RawQuery, visit{make(chan struct{}), make(chan struct{}), make(chan struct{})})
		switch v := found.(visit); r.URL.Path {
		case "/currency":
			close(v.asked)
			select {
			case <-v.priced:
				<-r.Context().Done()
			default:
				_, _ = fmt.Fprint(w, "EUR")
			}
		case "/seen":
			close(v.seen)
		case "/price":
			select {
			case <-v.asked:
				select {
				case <-v.seen:
				case <-r.Context().Done():
				}
			case <-time.After(2 * time.Second):
				close(v.priced)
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
  - { id: total, expect: { equals: ["${vars.shown}", 12 EUR] } }
`)
	wantText(t, start(t, dir, "run", "--repeat", "20", "--workers", "1").exits(0), "20 passed")

	// The first seed delays the currency by 0.1 s and the second by 3.4 s, so neither is near the price's 2 s.
	output := start(t, dir, "run", "--stress", "--repeat", "2", "--seed", "1415054").exits(1)
	found := regexp.MustCompile(`price \(flows/price.yaml\): 1 of 2 runs failed\n +50%  total expect \(line 4\), first with seed 1415055\n +flowctl (.*)`).FindStringSubmatch(output)
	if found == nil {
		t.Fatalf("no failure rate in:\n%s", output)
	}
	wantText(t, start(t, dir, strings.Fields(found[1])...).exits(1), "12 undefined", "1 failed in")
}
