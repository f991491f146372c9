# Every target installs and builds what it needs, so each works on a machine that has only Node.

SOURCES := $(shell find src patterns presets -type f)
RUN := node src/build/run.js

.PHONY: build install uninstall demo test test-install test-claude-code fuzz soak lint format bench eval train clean

build: dist/sluice.js

node_modules/.package-lock.json: package-lock.json
	npm ci
	@touch $@

dist/sluice.js: node_modules/.package-lock.json package.json $(SOURCES)
	npm run --silent build

install: build
	npm install --global --ignore-scripts $(if $(PREFIX),--prefix "$(PREFIX)") . || { echo "If that folder is not yours to write to, try: make install PREFIX=~/.local" >&2; exit 1; }

uninstall:
	npm uninstall --global $(if $(PREFIX),--prefix "$(PREFIX)") sluice-gateway

demo: build
	@node docs/demo.js

test: build
	npx vitest run --exclude 'test/install/**'

# Packs the package and installs it in temporary folders. Needs the registry.
test-install: build
	SLUICE_TEST_NPM_HOME="$$HOME" npx vitest run test/install

# Runs the files that hold properties, each property SCALE times as long. SEED repeats a search.
SCALE = 20
fuzz: build
	@seed=$(or $(SEED),$$(node -p 'crypto.randomInt(2 ** 31)')); echo "To repeat this: make fuzz SEED=$$seed SCALE=$(SCALE)"; \
	SLUICE_TEST_SEED=$$seed SLUICE_TEST_SCALE=$(SCALE) npx vitest run $$(grep -rl --include='*.test.ts' fast-check test)

# A million messages through the proxy, or as many as MESSAGES says.
soak: build
	@$(RUN) bench/speed/soak.ts $(MESSAGES)

# Drives the real Claude Code, which is large and proprietary, against a scripted API. Needs Linux and bwrap.
CLAUDE_PACKAGE = @anthropic-ai/claude-code-linux-$(shell node -p process.arch)
test-claude-code: build
	npm install --prefix .cache/claude-code --no-save --ignore-scripts $(CLAUDE_PACKAGE)@2.1.358
	SLUICE_TEST_CLAUDE=.cache/claude-code/node_modules/$(CLAUDE_PACKAGE)/claude npx vitest run test/claude-code

lint: node_modules/.package-lock.json
	npx biome ci --error-on-warnings
	npx tsc

format: node_modules/.package-lock.json
	npx biome check --write

# TEXT names folders of documents and code to take the text from. ONLY names parts, with commas between.
bench: build
	@$(RUN) bench/speed/main.ts $(if $(ONLY),--only $(ONLY)) $(TEXT)

# CORPUS names the public corpus. FILES names other folders of ordinary files.
eval: build
	@$(RUN) bench/detection/evaluate.ts $(if $(CORPUS),--corpus "$(CORPUS)") $(FILES)

train: build
	@$(RUN) bench/detection/train.ts $(if $(CORPUS),"$(CORPUS)")

clean:
	rm -rf dist .cache
