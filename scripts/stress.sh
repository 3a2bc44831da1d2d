#!/bin/sh
# The long versions of the reliability tests. The flows run with every core kept busy.
set -eu
cd "$(dirname "$0")/.."

cores=$(getconf _NPROCESSORS_ONLN)
spinners=
trap 'kill $spinners 2>/dev/null || true' EXIT
trap 'exit 130' INT TERM
for _ in $(seq "$cores"); do
	sh -c 'while :; do :; done' &
	spinners="$spinners $!"
done
for host in ${HOSTS:-full shell firefox}; do
	[ "$host" != full ] || host=
	FLOWCTL_BROWSER=$host go test ./e2e -count=1 -timeout 2h -parallel $((cores * 2)) -run '^TestFlows$' -runs "${RUNS:-2000}"
done
# shellcheck disable=SC2086
kill $spinners
spinners=

go test ./e2e -count=1 -run AReset -isolation-seed 2 -isolation-mixes 40
go test ./e2e -count=1 -run '^TestMatrix$'
CGO_ENABLED=1 go test ./browser -count=1 -race -fault-seeds 5 -flood-mb 100
# The rest loads the extension as a person does, which the shell cannot.
[ "${FLOWCTL_BROWSER:-}" != shell ] || unset FLOWCTL_BROWSER
go test ./internal/cli -count=1 -run BrokerUnderLoad -commands 20000 -chrome
CGO_ENABLED=1 go test -count=1 -race ./broker ./runner ./internal/link ./internal/serve/bridge ./internal/serve/mcpserver

# A count of inputs, because go test may report the end of a duration as a failure.
for package in $(go list ./...); do
	for target in $(go test -list '^Fuzz' "$package" | grep '^Fuzz' || true); do
		go test "$package" -run '^$' -fuzz "^$target\$" -fuzztime "${FUZZ_RUNS:-10000}x"
	done
done
