// Package dsl drives pages from Go tests with the engine that runs flows. Each call builds one
// step of the flow language, so it waits, acts and fails as that step does.
//
// A plain test starts with [ForTest], and a Ginkgo suite with [Launch].
//
// Nothing returns an error: a call that fails, fails the test at the caller's line, and the report
// gets a screenshot and the page's errors. A spec's timeout or an interrupt ends the call under way.
//
// The package can be dot-imported beside Ginkgo and Gomega.
package dsl
