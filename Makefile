# Every target fetches what it needs, given Go, Node and make.
BIN := $(CURDIR)/.cache/bin
WASM := GOOS=js GOARCH=wasm
NODE_MODULES := node_modules/.package-lock.json

.PHONY: run build test lint conformance bench

run: build
	node scripts/serve.js

build: $(NODE_MODULES)
	node scripts/build.js

test: build
	go test -race ./...
	node --test test/engine/
	node scripts/ensure-browser.js
	npx playwright test

lint: $(NODE_MODULES) $(BIN)/golangci-lint
	$(BIN)/golangci-lint run ./...
	$(WASM) $(BIN)/golangci-lint run ./wasm/...
	$(WASM) $(BIN)/jsguard ./wasm/...
	cd bench && $(BIN)/golangci-lint run ./...
	npx biome ci .
	npx tsc

# The tests that need a JDK.
conformance: build
	node --test test/jdk/

bench: build
	node bench/run.js

$(NODE_MODULES): package-lock.json
	npm ci --ignore-scripts

$(BIN)/golangci-lint: tools/go.mod
	cd tools && GOBIN=$(BIN) go install tool
	touch $@
