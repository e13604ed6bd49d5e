PYTHON ?= python3
VENV ?= .venv
# The release that the tests are run with. For a CPU build, add PyTorch's CPU index to pip's settings.
TORCH ?= torch==2.13.0

BIN := $(VENV)/bin

.PHONY: demo install test test-servers test-cuda lint

demo: install
	$(BIN)/conceptary demo $(ARGS)

install: $(VENV)/installed

test: $(VENV)/installed-for-tests
	$(BIN)/pytest $(ARGS)

test-servers: $(VENV)/installed-for-tests
	$(BIN)/pytest -m servers $(ARGS)

test-cuda: $(VENV)/installed-for-tests
	$(BIN)/pytest -m cuda $(ARGS)

lint: $(VENV)/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-for-tests: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet '$(TORCH)'
	$(BIN)/pip install --quiet --editable '.[tagger,dev]'
	touch $@ $(VENV)/installed
