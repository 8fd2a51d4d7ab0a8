# Each target sets up what it needs: .venv/, the project, its models. Windows: see docs/guide/install.md.
PYTHON ?= python3
# The release that the shipped weights were trained and tested with.
TORCH ?= torch==2.13.0
BIN := .venv/bin

.PHONY: demo test lint format setup

demo: setup
	$(BIN)/xcoref run --topic examples/news --embeddings glove --out out/demo

test: setup .venv/.test
	$(BIN)/python -m pytest $(PYTEST_FLAGS)

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

format: .venv/.test
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .

setup: .venv/.models

.venv/.installed: setup.cfg pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("xcoref needs Python 3.11 or newer: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet '$(TORCH)' --editable .
	touch $@

.venv/.test: .venv/.installed
	$(BIN)/python -m pip install --quiet '$(TORCH)' --editable '.[neural,stanza,dask,pandas,test,lint]'
	touch $@

.venv/.models: .venv/.installed
	$(BIN)/xcoref download
	touch $@
