PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint faults speed schemas lock

run: .venv/installed
	$(BIN)/minutebench run sample-queries sample-abstracts sample-topics --root .sample

test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

faults: .venv/installed
	$(BIN)/pytest tests/faults --effort 300 --numprocesses 2 --durations 0

speed: .venv/installed
	$(BIN)/python tests/speed/run.py $(ONLY)

schemas: .venv/installed
	$(BIN)/python -m minutebench.report.schemas schemas

# Pins what is installed now. To upgrade a dependency, upgrade it in .venv first.
lock:
	$(BIN)/pip list --format freeze --exclude minutebench --exclude pip \
		| sed 's/+cpu$$//' | grep -Eiv '^(nvidia|triton|cuda)' > constraints.txt

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[all,dev]'
	touch $@
