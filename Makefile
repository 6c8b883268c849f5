PYTHON ?= python3
BIN := .venv/bin
# These tests need more than the base install; .ci/run runs them too.
EXTRAS := torch or java or browser or schema or cluster

.PHONY: example test lint benchmark

example: .venv/base
	@mkdir -p build && rm -f build/garden.ttl
	$(BIN)/ontogap suggest examples/garden.ttl examples/texts --top 25 --write build/garden.ttl

test: .venv/test
	$(BIN)/pytest -m "not ($(EXTRAS))"

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/base
	$(BIN)/python -m benchmarks

.venv/base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/test .venv/dev: .venv/%: .venv/base
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
