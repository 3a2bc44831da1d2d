#!/bin/sh
# Usage: install-golangci-lint.sh DESTINATION
# Takes conda-forge's build when micromamba is there, because compiling the linter takes minutes.
set -eu

version=2.12.2
destination=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The linter refuses code for a newer Go than the one it was built with.
can_lint_this_go() {
	built_with=$("$1" version | sed -n 's/.*built with go1\.\([0-9]*\).*/\1/p')
	in_use=$(go env GOVERSION | sed 's/^go1\.\([0-9]*\).*/\1/')
	[ "${built_with:-0}" -ge "$in_use" ]
}

linter=$scratch/conda/bin/golangci-lint
if ! { command -v micromamba >/dev/null &&
	micromamba create -q -y -p "$scratch/conda" -c conda-forge --no-deps "golangci-lint=$version" &&
	can_lint_this_go "$linter"; }; then
	echo "Compiling golangci-lint $version"
	GOBIN=$scratch go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
	linter=$scratch/golangci-lint
fi

mkdir -p "$(dirname "$destination")"
install -m 755 "$linter" "$destination"
"$destination" version
