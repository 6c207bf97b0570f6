PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal

.PHONY: play test sweep quick check-python check-page page-types benchmark pictures

play: .venv/can-play
	@$(BIN)/rollhold

test: check-python
	@if command -v javac >/dev/null; then set -x; \
	javac -Xlint -Werror --release 11 -d build/java $$(find src -name '*.java'); \
	else echo "Skipped, with no JDK: javac -Xlint"; fi
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory check-page; \
	else echo "Skipped, with no Node.js: ESLint and tsc"; fi
	$(PYTEST) -m "not sweep"

# The exhaustive tests: wrong solutions by the hundred, the other browsers, and the like.
sweep: .venv/can-test
	$(PYTEST) -m sweep

# For work in progress. It leaves out the tests that are marked as slow.
quick: check-python
	$(PYTEST) --quiet -m "not slow and not sweep"

check-python: .venv/can-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@$(BIN)/python -m compileall -q src

check-page: node_modules/can-check
	npx eslint src/rollhold/ui/web
	npx tsc

page-types: .venv/can-test
	$(BIN)/python -m tests.ui.web.page_types

node_modules/can-check: package.json
	@npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

benchmark: .venv/can-test
	@$(BIN)/python -m compileall -q src
	$(BIN)/python -m benchmarks

pictures: .venv/can-test
	$(BIN)/python docs/make_pictures.py
	$(BIN)/python -m docs.make_students_pictures
	$(BIN)/python -m docs.make_desk_picture

.venv/can-play: pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and \
	'Rollhold needs Python 3.11 or later. Name one: make play PYTHON=python3.11')"
	@echo "Setting up in .venv. The first time takes about a minute."
	@$(PYTHON) -m venv .venv
	@$(INSTALL) .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/can-test: .venv/can-play
	@$(INSTALL) ".[test]"
	@touch $@
