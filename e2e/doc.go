// Package e2e runs the flows in testdata in a real browser. README.md says how to write one.
package e2e
