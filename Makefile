PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: demo run setup test lint package-test bench chaos arena tune calibrate waits post_words fuzz tournaments pictures places pins

demo: $(VENV)/has-demo
	@$(BIN)/carolus demo $(ARGS)

run: $(VENV)/has-bot
	@$(BIN)/carolus run

setup: $(VENV)/has-bot
	@$(BIN)/carolus setup

# Three workers keep two cores busy, since the tests of the real process spend much of their time waiting.
test: $(VENV)/has-dev
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

package-test: $(VENV)/has-dev
	$(BIN)/python -m tests.installed

bench: $(VENV)/has-bench
	$(BIN)/python -m tests.bench.floors $(ARGS)

chaos: $(VENV)/has-bench
	$(BIN)/python -m tests.bench.promises
	$(BIN)/python -m tests.bench.chaos_upkeep
	$(BIN)/python -m tests.bench.chaos $(ARGS)

arena: $(VENV)/has-dev
	$(BIN)/python -m tests.bench.computer.arena $(ARGS)

calibrate: $(VENV)/has-dev
	$(BIN)/python -m tests.bench.computer.calibration $(ARGS)

tune: $(VENV)/has-bot
	$(BIN)/python -m tools.training $(ARGS)

waits post_words fuzz: $(VENV)/has-bench
	$(BIN)/python -m tests.bench.$@ $(ARGS)

tournaments: $(VENV)/has-bench
	$(BIN)/python -m tests.bench.tournament
	$(BIN)/python -m tests.bench.tournament_start

# The README's pictures. The two records are the same game, at its middle and at its end.
pictures: $(VENV)/has-bot
	$(BIN)/carolus replay docs/pictures/board.txt --png docs/pictures >/dev/null
	$(BIN)/carolus replay docs/pictures/replay.txt --gif docs/pictures >/dev/null

places: $(VENV)/has-tools
	$(BIN)/python -m tools.places

# Pin the newest versions that pyproject.toml allows. A package whose newest version differs by Python gets a line for each.
pins:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install --quiet --disable-pip-version-check uv
	build/pins/bin/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --upgrade \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	@echo "Making a Python environment in $(VENV)."
	@$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }

$(VENV)/has-bot: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing the bot into $(VENV). This takes about a minute, and is repeated only after an upgrade."
	@$(INSTALL) .
	@touch $@

$(VENV)/has-%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing the bot and its $* packages into $(VENV). This takes a minute or two, and is repeated only after an upgrade."
	@$(INSTALL) '.[$*]'
	@touch $@ $(VENV)/has-bot
