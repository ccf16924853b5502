PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: book serve lab test refresh pins

book: $(READY)
	$(BIN)/cutline build

serve: $(READY)
	$(BIN)/cutline serve

lab: $(READY)
	test -d my-exercises || $(BIN)/cutline release --out my-exercises
	$(BIN)/jupyter lab

test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/pytest --nbval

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
