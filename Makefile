PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench fuzz

demo: .venv/installed
	$(BIN)/layerbot layers "Birds of Paradise + Mighty Leap, Diminish"

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# POOL is a folder of card files, as `layerbot update --from` takes. Without it the pool is downloaded.
bench: .venv/installed-dev
	$(BIN)/python -m bench $(if $(POOL),--from "$(POOL)") $(ONLY)

fuzz: .venv/installed-dev
	$(BIN)/python -m bench.fuzz $(if $(POOL),--from "$(POOL)") $(if $(SEED),--seed $(SEED))

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q bot carddb engine
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(BIN)/python -m compileall -q bot carddb engine
	touch $@ .venv/installed
