PYTHON ?= python3
BIN := .venv/bin
ifeq ($(OS),Windows_NT)
BIN := .venv/Scripts
endif
PIP := $(BIN)/python -m pip install --quiet
OLDEST := $(BIN:.venv/%=.venv/oldest/%)/python
WORKERS ?= --numprocesses logical --maxprocesses 4 --dist worksteal

.PHONY: run test test-oldest lint benchmark samples animation browser

run: .venv/has-app
	$(BIN)/roclab $(ARGS)

test: .venv/has-test browser
	$(BIN)/python -m pytest $(WORKERS) $(ARGS)

# The same tests in a set-up of their own, with each requirement at its lower bound.
test-oldest: browser
	$(PYTHON) -m venv --clear .venv/oldest
	$(OLDEST) -m pip install --quiet "pip>=25.1"
	sed "s/>=/==/; s/\[.*\]//" requirements.txt > .venv/oldest/bounds.txt
	$(OLDEST) -m pip install --quiet --editable . --group test --constraint .venv/oldest/bounds.txt
	$(OLDEST) -m pytest $(WORKERS) $(ARGS)

# The JavaScript checks need Node.js.
lint: .venv/has-test .venv/has-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci
	npx tsc

benchmark: .venv/has-test .venv/has-benchmark browser
	$(BIN)/python -m benchmarks $(ARGS)

samples: .venv/has-test
	$(BIN)/python -m sample_data.make_samples

animation: .venv/has-test browser
	$(BIN)/python -m docs.make_animation

# With no browser the tests go on, and say what they skipped.
browser: .venv/has-test
	-@$(BIN)/python -m tests.browser.install

.venv/has-app: pyproject.toml requirements.txt
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'ROC Lab needs Python 3.11 or newer. Name one with: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv
	$(PIP) "pip>=25.1"
	$(PIP) --editable .
	touch $@

.venv/has-%: .venv/has-app
	$(PIP) --group $*
	touch $@

node_modules: package.json
	npm install --no-audit --no-fund --no-package-lock
	touch $@
