PYTHON ?= python3
BIN := .venv/bin
# One more than there are cores, since the browser tests often wait.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(min(8, os.cpu_count() + 1))')
# The tests start hundreds of processes, and each would compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-fast test-install test-phones test-guest test-arm64 power-cuts fuzz soak
.PHONY: fairness bench lint translations pictures hardware

run: .venv/run-ready ## Start the daemon on the virtual table
	$(BIN)/tablekeeper run --virtual $(ARGS)

test: .venv/dev-ready ## Run the tests
	$(BIN)/pytest -q -n $(WORKERS) --dist worksteal $(ARGS)

test-fast: .venv/dev-ready ## Run only the quick tests
	$(BIN)/pytest -q -n auto --dist worksteal -m "not slow and not browser" $(ARGS)

test-install: .venv/dev-ready ## Install from a wheel and from git, and resolve the Pi's wheels
	$(BIN)/pytest -q -n auto tests/packaging/trial.py

test-phones: .venv/dev-ready ## Play in WebKit and Firefox, and check each page in each language
	$(BIN)/pytest -q -n auto --timeout=0 tests/phones/trial_*.py

test-guest: .venv/dev-ready build/guest/vmlinuz ## Install and play in a QEMU guest; needs root
	$(BIN)/pytest -vx --timeout=0 tests/guest/*_trial.py

test-arm64: .venv/dev-ready ## Install and upgrade on Debian 13 for arm64, in QEMU; needs root
	tests/guest/arm64 build/arm64

build/guest/vmlinuz: tests/guest/build
	tests/guest/build build/guest

power-cuts: .venv/dev-ready ## Kill a real daemon 200 times, and damage its disk in 2,000 ways
	KILLS=200 FAULTS=2000 $(BIN)/pytest -q -s --timeout=0 \
		$(addprefix tests/journal/test_,power_cuts.py random_damage.py unreadable.py upgrade.py)

fuzz: .venv/dev-ready ## Fuzz each parser for ten minutes; ARGS picks parsers
	$(BIN)/pip install --quiet atheris
	$(BIN)/python -m tests.fuzz $(ARGS)

soak: .venv/dev-ready ## Play 10,000 games with random faults, in two hours; ARGS is another number
	$(BIN)/python -m benchmarks.soak $(ARGS)

fairness: .venv/dev-ready ## Check Any game's clocks and buzzer in real time
	$(BIN)/python -m tests.any.trial

bench: .venv/dev-ready .tools/peer/ready ## Measure the table beside its peer; ARGS picks measures
	$(BIN)/python -m benchmarks $(ARGS)

.tools/peer/ready: | $(BIN)/python
	$(BIN)/python -m venv .tools/peer
	.tools/peer/bin/pip install --quiet mpf==0.81.0
	$(BIN)/pip install --quiet --no-deps --target .tools/peer/rc522 pi-rc522==2.3.0
	-$(BIN)/pip install --quiet --only-binary :all: --target .tools/peer/lgpio 'lgpio>=0.2'
	touch $@

lint: .venv/dev-ready .venv/micropython-stubs node_modules/.ready ## Check style, types and layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini
	$(BIN)/lint-imports
	$(BIN)/python -m tools.page_types
	npx biome ci --error-on-warnings
	npx tsc

node_modules/.ready: package-lock.json
	npm ci --no-fund --no-audit
	touch $@

translations: .venv/dev-ready ## Bring the catalogues up to date, and check them; ARGS adds a language
	$(BIN)/python -m tools.translations $(ARGS)

pictures: .venv/dev-ready ## Take the manual's pictures of the display, the kit and the pages again
	for maker in docs.pictures.display docs.pictures.setup docs.pictures.virtual_table \
		docs.pictures.paper tests.phones.pictures tests.any.pictures; do \
		PYTHONPATH=examples/pig $(BIN)/python -m $$maker || exit; \
	done

hardware: .venv/dev-ready ## Make the diagrams, templates, pictures and STL files again
	$(BIN)/python -m hardware.tools $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run-ready: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev-ready: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/run-ready

.venv/micropython-stubs: | $(BIN)/python
	$(BIN)/pip install --quiet --target $@ 'micropython-rp2-stubs==1.29.*'
