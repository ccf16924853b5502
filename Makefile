PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
NODE := web/node_modules/.ready
OLD_WIDGETS := .ipywidgets7_cache/.ready
NPM := cd web && PATH="$(abspath $(BIN)):$$PATH" npm
# Each core has a worker of its own, so a library's threads would only compete with the others.
ONE_THREAD := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
# A file's tests stay on one worker, since a notebook's cells share a kernel.
# The files start in the order that tests/conftest.py gives them.
WORKERS := --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
# Containers often turn bytecode off, and each of hundreds of kernels then compiles Cutline anew.
KEEP_BYTECODE := PYTHONDONTWRITEBYTECODE=
PYTEST := $(ONE_THREAD) $(KEEP_BYTECODE) $(BIN)/pytest $(WORKERS)

.PHONY: book serve lab lint check test scripts refresh pins

book: $(READY)
	$(BIN)/cutline build

serve: $(READY)
	$(BIN)/cutline serve

lab: $(READY)
	$(BIN)/python scripts/copy_for_lab.py my-exercises
	$(BIN)/jupyter lab my-exercises

lint: $(READY) $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(NPM) run --silent check

check: lint
	$(PYTEST) -m "not slow"

test: lint $(OLD_WIDGETS)
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/python tests/browser/firefox.py
	$(PYTEST) --nbval

scripts: $(NODE)
	$(NPM) run --silent build

refresh: $(READY)
	$(BIN)/python scripts/refresh_notebooks.py

pins: $(READY)
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --extra test --universal --python-version 3.11 \
		--no-annotate --no-header --quiet --output-file requirements.txt

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Cutline needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing into .venv. The first time takes a few minutes."
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

# Only contributors need Node, so it is installed apart.
$(NODE): web/requirements.txt web/package-lock.json | $(READY)
	$(BIN)/pip install --quiet --requirement web/requirements.txt
	$(NPM) ci --ignore-scripts --no-audit --no-fund
	$(BIN)/pip download --quiet --no-deps --only-binary :all: --python-version 3.14 \
		--platform pyemscripten_2026_0_wasm32 --dest web/node_modules/pyodide numpy==2.6.0rc1
	touch $@

# Colab's ipywidgets, in a folder that only its tests put on a kernel's path.
$(OLD_WIDGETS): tests/browser/ipywidgets7.txt | $(READY)
	rm -rf $(@D)
	$(BIN)/pip install --quiet --no-deps --target $(@D) --requirement $<
	touch $@
