GOLANGCI := .tools/golangci-lint
NODE_BIN := node_modules/.bin
# npm writes this file last, so it marks a finished install.
INSTALLED := node_modules/.package-lock.json
FLOWCTL := bin/flowctl

.PHONY: build demo test test-go test-flows lint lint-go lint-js lint-cross generate bench compat browser report-readers clean

build:
	CGO_ENABLED=0 go build -trimpath -o $(FLOWCTL) ./cmd/flowctl

# Runs the demo app's flows. flowctl.yaml starts and stops the app.
demo: browser
	$(FLOWCTL) run flows/*.yaml --junit out.xml

test: test-go test-flows

test-go: browser report-readers
	PATH="$(CURDIR)/$(NODE_BIN):$$PATH" go test ./...
	cd bench && go test ./...
	cd examples/ginkgo && go tool ginkgo -procs=2

test-flows: demo
	scripts/run-doc-examples.sh $(FLOWCTL)

lint: lint-go lint-js lint-cross

lint-go: $(GOLANGCI)
	$(GOLANGCI) run ./...
	cd bench && ../$(GOLANGCI) run ./...

lint-js: $(INSTALLED)
	$(NODE_BIN)/eslint --max-warnings 0 .
	$(NODE_BIN)/tsc -p tsconfig.page.json
	$(NODE_BIN)/tsc -p tsconfig.worker.json

lint-cross:
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build ./...
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build ./...

generate:
	go generate ./...

# Options go in ARGS: make bench ARGS="-workloads cold -rounds 9"
bench: browser bench/$(INSTALLED)
	scripts/need.sh chromium-headless-shell chromium-headless-shell
	cd bench/gopeers && go build -o ../.build/gopeers/ . tool && go test -c -tags contender -o ../.build/gopeers/dsl.test ./dsl
	cd bench && go run . -flowctl ../$(FLOWCTL) $(ARGS)

compat: browser compat/$(INSTALLED)
	cd compat && node build.mjs && ../$(FLOWCTL) run flows $(ARGS)

# Does nothing when a browser is already there.
browser: build
	$(FLOWCTL) install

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
	rm -rf bin out.xml flowctl-results bench/.build compat/dist compat/flowctl-results
