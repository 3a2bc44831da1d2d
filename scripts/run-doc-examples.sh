#!/bin/sh
# Usage: run-doc-examples.sh FLOWCTL
# Runs the flows of each folder in examples/docs against that folder's own static files.
set -eu

flowctl=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cd "$scratch"
status=0
for example in "$root"/examples/docs/*/; do
	[ -d "$example" ] || continue
	name=$(basename "$example")
	echo "== examples/docs/$name"
	"$flowctl" run "$example" --config "$root/examples/docs/flowctl.yaml" --serve "$example" --artifacts "$root/flowctl-results/docs/$name" || status=1
done
exit $status
