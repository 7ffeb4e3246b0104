# Each target sets up what it needs in .venv. `make run ARGS="--port 8080"` passes options on.
PYTHON ?= python3
BIN := .venv/bin
MARKS := not bounds and not long
WORKERS := 3

# As `pokerweb` sets it. Idle BLAS threads spin, and would slow the tests beside them.
export OPENBLAS_NUM_THREADS = 1
# The tests start the site scores of times, and each would compile all of its Python again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-long test-postgres test-bounds coverage lint lint-python lint-js bench accuracy load constraints

run: .venv/has-site
	$(BIN)/pokerweb serve $(ARGS)

test: .venv/has-test
	$(BIN)/python -m pokermath.warmup
	$(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder -m '$(MARKS)' $(ARGS)

# What `test` samples: all of the fuzzing, axe on every page, every fault and every upgrade.
# A Celery worker lowers its own priority. From the lowest already, the other tests can't starve it.
test-long:
	nice -n 19 $(MAKE) test MARKS=long WORKERS=4

test-postgres:
	POKERWEB_TESTS_ON=postgres $(MAKE) test

# The engine's tests, with every index in a kernel checked. The first compiles, and tests the warm-up.
# For time, it leaves out the readers of text, and dealing real cards, which reach no other kernels.
test-bounds: export NUMBA_BOUNDSCHECK = 1
test-bounds: export POKERMATH_CACHE_DIR = $(CURDIR)/.bounds
test-bounds: .venv/has-test
	rm -rf .bounds
	$(BIN)/pytest -m bounds tests/engine/test_library.py
	$(BIN)/pytest --numprocesses 2 -m 'not long' tests/engine --ignore tests/engine/test_library.py \
		$(patsubst %,--ignore tests/engine/test_%.py,solver_by_dealing amount_lists luck) \
		--ignore-glob '*/test_histor*' --ignore-glob '*/test_pasted_*' $(ARGS)

coverage:
	$(MAKE) test ARGS="--cov $(ARGS)"

lint: lint-python lint-js

lint-python: .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	POKERWEB_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules/.package-lock.json
	node_modules/.bin/biome lint --error-on-warnings

bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ARGS)

accuracy: .venv/has-site
	$(BIN)/python -m benchmarks.accuracy $(ARGS)

load: .venv/has-test
	$(BIN)/python -m benchmarks.load $(ARGS)

# Pins the newest versions that pyproject.toml allows, for every system and Python.
constraints: $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --upgrade \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "pokerweb needs Python 3.11 to 3.14. Name one, like: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing packages into .venv"
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
		--editable '.$(if $(filter site,$*),,[$*])'
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund
