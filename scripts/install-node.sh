#!/bin/sh
# Usage: install-node.sh FOLDER
# Puts Node.js and npm in FOLDER/bin, unless the PATH has a version that ESLint supports.
set -eu

version=22.20.0
folder=$1

if command -v npm >/dev/null && node -e '
	const [major, minor] = process.versions.node.split(".").map(Number);
	process.exit(major >= 24 || (major === 22 && minor >= 13) || (major === 20 && minor >= 19) ? 0 : 1)'; then
	exit 0
fi

mkdir -p "$(dirname "$folder")"
if command -v micromamba >/dev/null; then
	exec micromamba create -q -y -p "$(cd "$(dirname "$folder")" && pwd)/$(basename "$folder")" -c conda-forge "nodejs>=$version,<23"
fi

# Debian 12's own Node.js is too old.
"$(dirname "$0")/need.sh" curl curl update-ca-certificates ca-certificates
architecture=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
mkdir -p "$folder"
curl -fsSL "https://nodejs.org/dist/v$version/node-v$version-linux-$architecture.tar.gz" | tar -xz -C "$folder" --strip-components 1
