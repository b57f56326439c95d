PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-cuda lint docs benchmark

demo: .venv/installed
	$(BIN)/postmortem analyze sample_logs/cascade

test: lint
	$(BIN)/pytest

test-cuda: .venv/installed-dev
	$(BIN)/pytest -m cuda -rs tests/live

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/installed-dev
	$(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/watch.py

docs: .venv/installed
	rm -rf docs/causes
	$(BIN)/python -m postmortem.report.render.catalogue_pages docs
	$(BIN)/python -m postmortem.schemas.generate

.venv/installed: pyproject.toml $(wildcard slurm/*)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
