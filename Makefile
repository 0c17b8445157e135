PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench

demo: .venv/.test
	$(BIN)/deckcli check examples/legal/ygo-tcg.txt
	@echo
	$(BIN)/deckcli check examples/illegal/too-many-copies.txt; test $$? -eq 1

# Many tests start Python afresh, and would compile every module each time without its bytecode.
test: .venv/.test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/.test
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

# .venv/.test marks an install with the `test` extra, and so on.
.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
