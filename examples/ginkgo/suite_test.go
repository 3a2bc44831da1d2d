package stockroom_test

import (
	"net/http/httptest"
	"testing"

	. "github.com/flowctl/flowctl/dsl"
	"github.com/flowctl/flowctl/examples/demo"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const signIn = "../../flows/shared/sign-in.yaml"

var browser *Browser

func TestStockroom(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	RegisterFailHandler(Fail)
	RunSpecs(t, "Stockroom")
}

var _ = BeforeSuite(func() {
	server := httptest.NewServer(demo.Handler())
	DeferCleanup(server.Close)
	browser = Launch(BaseURL(server.URL))
})

var _ = DescribeFlows(func() *Browser { return browser }, "../../flows/{search,wrong-password}.yaml")
