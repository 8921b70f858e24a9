PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo serve test test-quick test-clients lint snapshots constraints

demo: .venv/.installed
	$(BIN)/rastro demo $(ARGS)

serve: .venv/.installed
	$(BIN)/rastro serve $(ARGS)

test: .venv/.installed-dev
	$(BIN)/pytest -n auto $(ARGS)

# The tests that need no server.
test-quick: .venv/.installed-dev
	$(BIN)/pytest -n auto --quick $(ARGS)

# The newest release of each real client, in an environment of its own.
test-clients: .venv/.installed-dev
	$(BIN)/pytest tests/clients $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Rewrites the generated files that tests compare against: the schema, and the pages of settings and commands.
snapshots: .venv/.installed-dev
	$(BIN)/python -m scripts.write_snapshots

# Pins the newest versions that satisfy pyproject.toml, for every platform.
constraints: .venv/.installed-dev
	$(BIN)/uv pip compile --quiet --universal --upgrade --python-version 3.11 --extra dev \
		--no-header --no-annotate pyproject.toml -o constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Rastro needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt $(shell find console/src console/package.json -type f) | $(BIN)/pip
	@echo "Installing Rastro into .venv. The first time takes a few minutes."
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt $(shell find console/src console/package.json -type f) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	@touch $@ .venv/.installed
