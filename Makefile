PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-web install lint bench

run: install
	$(BIN)/dendrolect

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

# Only this and lint need Node.
test-web:
	node --test tests/web/*.test.js

lint: install node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

bench: install
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[bench]'
	$(BIN)/python -m benchmarks

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev]'
	touch $@

node_modules/installed: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
