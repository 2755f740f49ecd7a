PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/.requirements
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/.requirements-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/.requirements-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.requirements-dev
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.requirements: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet $(PIP_OPTIONS) -r requirements.txt
	touch $@

.venv/.requirements-dev: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/pip install --quiet $(PIP_OPTIONS) -r requirements-dev.txt
	touch $@ .venv/.requirements
