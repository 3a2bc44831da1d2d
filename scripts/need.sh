#!/bin/sh
# Usage: need.sh COMMAND DEBIAN_PACKAGE [COMMAND DEBIAN_PACKAGE]...
# Installs the package of each command that is not on the PATH.
set -eu

commands= packages=
while [ $# -gt 0 ]; do
	if ! command -v "$1" >/dev/null; then
		commands="$commands $1"
		packages="$packages $2"
	fi
	shift 2
done
[ -n "$packages" ] || exit 0

if ! command -v apt-get >/dev/null; then
	echo "Not on the PATH:$commands. Install with your package manager (Debian's names:$packages)." >&2
	exit 1
fi

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
echo "Installing$packages"
$sudo apt-get update -qq
# shellcheck disable=SC2086 # one word per package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages
