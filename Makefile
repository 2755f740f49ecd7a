PYTHON ?= python3
BIN := .venv/bin
# Small chunks, or one worker is left with a run of slow tests.
PYTEST := $(BIN)/pytest -n logical --maxschedchunk 4

.DEFAULT_GOAL := run
.PHONY: start run test quick coverage lint check-scripts bench portable

start: .venv/.requirements
	$(BIN)/python manage.py start $(ARGS)

run: .venv/.requirements
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/.requirements-dev
	$(PYTEST) $(ARGS)

quick: .venv/.requirements-dev
	$(PYTEST) -m "not slow" $(ARGS)

coverage: .venv/.requirements-dev
	$(PYTEST) --cov -m "not slow" $(ARGS)

lint: .venv/.requirements-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-scripts: node_modules/.package-lock.json
	npm run --silent lint
	npm run --silent types
	npm run --silent browsers
	npm test --silent

bench: .venv/.requirements-dev
	$(BIN)/python -m benchmarks $(ARGS)

portable: .venv/.requirements
	$(BIN)/python -m scripts.portable $(ARGS)

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.requirements: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet $(PIP_OPTIONS) -r requirements.txt
	touch $@

.venv/.requirements-dev: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/pip install --quiet $(PIP_OPTIONS) -r requirements-dev.txt
	touch $@ .venv/.requirements
