VERSION ?= $(patsubst v%,%,$(shell git describe --tags --match 'v*' --dirty 2>/dev/null))
LDFLAGS := $(if $(VERSION),-X github.com/terminal-to-web/ttw/internal/version.Version=$(VERSION))
export CGO_ENABLED := 0

# The pinned tools. OPA is the version that the guard links.
opa := github.com/open-policy-agent/opa@$(shell awk '$$1 == "github.com/open-policy-agent/opa" {print $$2}' go.mod)
regal := github.com/open-policy-agent/regal@v0.42.0
golangci-lint := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
apidiff := golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5
nfpm := github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0
NPM := node_modules/.package-lock.json
PEERS := test/bench/peers
APPS := test/bench/apps
SANDBOX_TOOLS := test/e2e/sandbox/tools

.PHONY: build run tools test test-quick test-go test-rego test-page test-e2e lint generate check-grammars snapshot-grammars bench dist clean

build:
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/...

run: build
	@scripts/need.sh chromium git bwrap
	@go run ./examples/tour bin

tools: $(NPM) .tools/opa .tools/golangci-lint .tools/regal .tools/apidiff .tools/nfpm

test: test-go test-rego test-page test-e2e

# No browser, agent client or race detector.
test-quick: build .tools/opa test-page
	@scripts/need.sh sqlite3
	go test $$(go list ./... | grep -v -e /test/e2e/ -e /test/bench/ -e /test/release)
	bin/ttw-guard fixtures test/rego --check
	.tools/opa test bundles/default test/rego

# The race detector needs cgo; the programs do not. A test with the detector builds the programs with it too.
test-go: .tools/opa .tools/apidiff $(NPM)
	@scripts/need.sh gcc git chromium zsh sqlite3
	CGO_ENABLED=1 go test -race -timeout 30m $$(go list ./... | grep -v /test/e2e/)

test-rego: build .tools/opa
	bin/ttw-guard fixtures test/rego --check
	.tools/opa test bundles/default test/rego
	.tools/opa test --coverage --threshold 95 bundles/default test/rego >/dev/null

# The page script, without a browser.
test-page: $(NPM)
	node --test test/page/*.test.js

# The tests of problems run again, alone and without the race detector, which hides a leak and stretches the time limits.
test-e2e: .tools/opa .tools/nfpm $(NPM) $(SANDBOX_TOOLS)/node_modules/.package-lock.json
	@scripts/need.sh initdb javac gpg gpg-agent git-lfs
	@scripts/need.sh gcc git openssl chromium Xvfb bwrap zsh curl python3 ip dpkg ssh-keygen
	CGO_ENABLED=1 go test -race -count 1 -p 2 -timeout 30m ./test/e2e/...
	go test -count 1 -run 'ManyDecisions|ColdStart|AFrozenService|OneRecord' ./test/e2e/guard

lint: .tools/golangci-lint .tools/opa .tools/regal $(NPM)
	.tools/golangci-lint run
	cd test/collector && ../../.tools/golangci-lint run
	.tools/opa check --strict --schema bundles/input.schema.json bundles/default test/rego
	.tools/regal lint bundles test/rego
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc -p extension/jsconfig.json --checkJs --strict

# Brings the policy tests' fixtures, the input schema and the generated docs up to date.
generate: build
	bin/ttw-guard fixtures test/rego
	go test ./bundles ./runner/tools ./test/grammars -update

# Compares the grammars with a snapshot of their programs' help; see test/grammars/README.md. The tests do too.
check-grammars:
	go run -C test/grammars .

# Installs those programs in .tools/programs, and takes the snapshot anew.
snapshot-grammars:
	@scripts/need.sh man zsh
	test/grammars/install.sh .tools/programs
	go run -C test/grammars . -read '$(CURDIR)/.tools/programs'
	go test ./test/grammars -update

# TTW_CORPUS names a file of real commands to time the guard on, and TTW_RELEASED the programs of an older ttw; see docs/performance.md.
bench: $(PEERS)/node_modules/.package-lock.json $(APPS)/node_modules/.package-lock.json
	@scripts/need.sh git chromium bwrap
	TTW_PEER='$(CURDIR)/$(PEERS)/node_modules/.bin/cc-safety-net hook --coding-cli' \
		go test -run '^$$' -bench . -benchtime 1x -p 1 -timeout 30m ./test/bench/...

dist: .tools/nfpm
	rm -rf dist
	GOFLAGS=-trimpath go run ./scripts/dist '$(VERSION)' dist

clean:
	rm -rf bin dist

.tools/%: Makefile go.mod
	GOBIN='$(CURDIR)/.tools' go install $($*)
	@touch $@

$(NPM): package-lock.json
	@scripts/need.sh npm
	npm ci --no-audit --no-fund

$(PEERS)/node_modules/.package-lock.json: $(PEERS)/package-lock.json
	@scripts/need.sh npm
	npm ci --no-audit --no-fund --ignore-scripts --prefix $(PEERS)
	chmod +x $(PEERS)/node_modules/agent-browser/bin/*

$(APPS)/node_modules/.package-lock.json: $(APPS)/package-lock.json
	@scripts/need.sh npm
	npm ci --no-audit --no-fund --ignore-scripts --prefix $(APPS)

$(SANDBOX_TOOLS)/node_modules/.package-lock.json: $(SANDBOX_TOOLS)/package-lock.json
	@scripts/need.sh npm
	npm ci --no-audit --no-fund --ignore-scripts --prefix $(SANDBOX_TOOLS)
