GOLANGCI := .tools/golangci-lint
NODE_BIN := node_modules/.bin
# npm writes this file last, so it marks a finished install.
INSTALLED := node_modules/.package-lock.json
FLOWCTL := bin/flowctl
GITEA := $(CURDIR)/.tools/gitea
GORELEASER := $(CURDIR)/.tools/goreleaser
# With the same settings, the binary, the linter and the tests share what has been compiled.
export CGO_ENABLED := 0
# The linter caches findings with their paths, so checkouts that share a cache report one another's files.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache

.PHONY: build demo test test-js test-go test-shell test-firefox test-hosts test-clients test-flows stress recordings lint lint-go lint-js generate dist bench bench-mcp compat real likeness browser shell firefox gitea report-readers clean

build:
	go build -o $(FLOWCTL) ./cmd/flowctl

# Runs the demo app's flows. flowctl.yaml starts and stops the app.
demo: browser
	$(FLOWCTL) run flows/*.yaml --junit out.xml

test: test-js test-go test-shell test-firefox test-clients test-flows

# make lint does the vetting.
test-go: browser shell firefox report-readers
	PATH="$(CURDIR)/$(NODE_BIN):$$PATH" go test -vet=off -skip '^TestMatrix$$' ./...
	cd bench && go test -vet=off ./...
	cd examples/fakebrowser && go test -vet=off ./...

test-js:
	node --test chrome-extension/test/*.test.mjs

# The other hosts run the flows that are about their driver, and make test-hosts runs all. The matrix is quickest on the shell.
test-shell: shell $(INSTALLED)
	FLOWCTL_BROWSER=shell go test -vet=off ./e2e -run '^TestMatrix$$|Proxy|TestFlows/^(events|frames|locators|network|tabs)$$'
	FLOWCTL_BROWSER=shell go test -vet=off ./browser -skip Firefox

test-firefox: firefox $(INSTALLED)
	FLOWCTL_BROWSER=firefox go test -vet=off ./e2e -isolation-mixes 0 \
		-run 'TestFlows/^(animations|engines|environment|events|fields|frames|network|sockets|tabs)$$|AReset/^(storage|emulation|pointer|phone|granted-permissions|held-replies)$$'
	FLOWCTL_BROWSER=firefox go test -vet=off ./reporters -run ASnapshotLooks

test-hosts: shell firefox $(INSTALLED)
	for host in shell firefox; do FLOWCTL_BROWSER=$$host go test -vet=off -timeout 1h ./e2e ./dsl || exit 1; done

# The race detector needs a C compiler. Debian's g++ brings the C library's headers, and its gcc does not.
test-clients: browser bench/mcp/$(INSTALLED)
	scripts/need.sh g++ g++
	cd examples/gotest && CGO_ENABLED=1 go test -vet=off -race ./...
	cd examples/ginkgo && CGO_ENABLED=1 go tool ginkgo -race -procs=2
	cd bench/mcp && npm test

test-flows: demo
	scripts/run-doc-examples.sh $(FLOWCTL)

# Options go in the environment: HOSTS=shell RUNS=500 make stress
stress: browser test-hosts
	scripts/stress.sh

# Records the demo app's and the component libraries' journeys, and replays each ten times.
recordings: browser compat/$(INSTALLED)
	cd compat && node build.mjs
	go test ./internal/author/recorder -count=1 -timeout 30m -run Journeys -compat -replays 10

lint: lint-go lint-js

lint-go: $(GOLANGCI)
	$(GOLANGCI) run ./...
	for module in bench bench/gopeers examples/ginkgo examples/gotest examples/fakebrowser; do (cd $$module && $(CURDIR)/$(GOLANGCI) run ./...) || exit 1; done

lint-js: $(INSTALLED)
	$(NODE_BIN)/eslint --max-warnings 0 .
	$(NODE_BIN)/tsc -p .

generate:
	go generate ./...

# Writes archives, .deb packages and checksums to dist/. It publishes nothing.
dist: export VERSION ?= $(patsubst v%,%,$(shell git describe --tags --exact-match --dirty 2>/dev/null || git log -1 --format=0.0.0-dev.%ct.g%h))
dist:
	command -v goreleaser || test -x $(GORELEASER)/bin/goreleaser || micromamba create -y -q -p $(GORELEASER) -c conda-forge goreleaser=2.11.2
	PATH="$$PATH:$(GORELEASER)/bin" goreleaser release --snapshot --clean

# Options go in ARGS: make bench ARGS="-workloads cold -rounds 9"
bench: browser shell firefox gitea bench/$(INSTALLED) compat/$(INSTALLED)
	cd compat && node build.mjs
	cd bench/gopeers && go build -o ../.build/gopeers/ . tool && go test -c -tags contender -o ../.build/gopeers/dsl.test ./dsl
	cd bench && PATH="$$PATH:$(GITEA)/bin" go run . -flowctl ../$(FLOWCTL) $(ARGS)

bench-mcp: browser bench/mcp/$(INSTALLED)
	cd bench/mcp && npm run bench -- $(ARGS) && SLOW=1 node --test --test-name-pattern=outlasts transports.test.mjs

compat: browser compat/$(INSTALLED)
	cd compat && node build.mjs && ../$(FLOWCTL) run flows $(ARGS)

# The suite in examples/gitea. Options go in ARGS: make real ARGS="--repeat 10"
real: browser gitea $(INSTALLED)
	cd examples/gitea && PATH="$$PATH:$(GITEA)/bin" ../../$(FLOWCTL) run flows $(ARGS)

# Compares the last snapshot of each flow of make compat and make real with a picture of its page.
likeness:
	for suite in compat real; do $(MAKE) $$suite ARGS="--trace on --json $(CURDIR)/.tools/traced.json" && \
		go test ./reporters -count=1 -v -run SnapshotsOfAResult -traced $(CURDIR)/.tools/traced.json || exit 1; done

# Does nothing when a browser is already there.
browser: build
	$(FLOWCTL) install

shell: build
	$(FLOWCTL) install shell

firefox: build
	$(FLOWCTL) install firefox

gitea:
	command -v gitea || test -x $(GITEA)/bin/gitea || micromamba create -y -q -p $(GITEA) -c conda-forge gitea=1.25.5

# The reporters' tests feed their output to these programs.
report-readers: $(INSTALLED)
	scripts/need.sh xmllint libxml2-utils prove perl

$(GOLANGCI): scripts/install-golangci-lint.sh
	scripts/install-golangci-lint.sh $@

$(INSTALLED): package-lock.json
	npm ci

%/$(INSTALLED): %/package-lock.json
	cd $* && npm ci

clean:
	rm -rf bin dist out.xml flowctl-results bench/.build compat/dist compat/flowctl-results
