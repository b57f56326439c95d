PYTHON ?= python3
OLDEST_PYTHON ?= python3.10
BIN := .venv/bin

.PHONY: demo test test-cuda test-lowest lint docs benchmark

demo: .venv/installed
	$(BIN)/postmortem analyze sample_logs/cascade

test: lint
	$(BIN)/pytest

test-cuda: .venv/installed-dev
	$(BIN)/pytest -m cuda -rs tests/live

test-lowest: .lowest/installed
	.lowest/bin/pytest -k 'not slow_analysis and not fifty_pastes and not lookalike' \
	    $(addprefix tests/,cli/test_cli.py cli/test_help.py cli/test_schemas.py web/test_server.py test_regressions.py \
	    test_first_release.py knowledge/test_causes.py parse/test_grammars.py parse/test_aliases.py read/test_input.py)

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

# Each dependency at its lower bound, and no torch.
.lowest/installed: pyproject.toml
	$(OLDEST_PYTHON) -m venv --clear .lowest
	sed -nE '/^dependencies/,/^]/s/^ *"([^>]+)>=([0-9.]+).*/\1==\2/p' pyproject.toml > .lowest/pins.txt
	.lowest/bin/pip install --quiet --constraint .lowest/pins.txt --editable '.[test]'
	touch $@
