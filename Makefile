# Each target sets up what it needs in .venv. `make run ARGS="--port 8080"` passes options on.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-postgres lint bench load constraints

run: .venv/has-site
	$(BIN)/pokerweb serve $(ARGS)

test: .venv/has-test
	$(BIN)/python -m pokermath.warmup
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

test-postgres:
	POKERWEB_TESTS_ON=postgres $(MAKE) test

lint: .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	POKERWEB_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ARGS)

load: .venv/has-test
	$(BIN)/python -m benchmarks.load $(ARGS)

# Pins the newest versions that pyproject.toml allows, for every system and Python.
constraints: $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --upgrade \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pokerweb needs Python 3.11 or later. Name one, like: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing packages into .venv"
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
		--editable '.$(if $(filter site,$*),,[$*])'
	@touch $@
