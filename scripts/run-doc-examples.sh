#!/bin/sh
# Usage: run-doc-examples.sh FLOWCTL
# Runs the flows of each folder in examples/docs against that folder's own static files.
set -eu

flowctl=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Outside the repository no flowctl.yaml is found, so the demo app is not started for each folder.
cd "$scratch"
status=0
for example in "$root"/examples/docs/*/; do
	[ -d "$example" ] || continue
	name=$(basename "$example")
	echo "== examples/docs/$name"
	set -- --serve "$example" --artifacts "$root/flowctl-results/docs/$name"
	if [ -f "$example/flowctl.yaml" ]; then
		set -- "$@" --config "$example/flowctl.yaml"
	fi
	"$flowctl" run "$example" "$@" || status=1
done
exit $status
