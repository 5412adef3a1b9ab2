PYTHON ?= python3
BIN := .venv/bin
# One more than the cores, since the mail tests spend much of their time waiting.
WORKERS ?= $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)

.PHONY: demo test lint

demo: .venv/installed
	$(BIN)/turnpost demo --out demo-letters

# The tests start many judges. Where Python writes no bytecode, each would compile the source anew.
test: .venv/installed
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest -n $(WORKERS) --dist loadgroup --no-loadscope-reorder

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
