# `make demo` and `make test` install what they need into .venv, from the lock file.
PYTHON_VERSION := $(shell cat .python-version)
PYTHON ?= python$(PYTHON_VERSION)
BIN := .venv/bin
UV := $(BIN)/uv
LOCK := $(UV) pip compile pyproject.toml --quiet --universal --python-version $(PYTHON_VERSION) --no-header --no-annotate --extra all --group dev

.PHONY: demo test lint install lock benchmark demo-files

demo: install
	$(BIN)/anyray demo

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

$(UV): .python-version
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet $$(grep '^uv==' requirements/dev.txt)

.venv/installed: requirements/dev.txt pyproject.toml | $(UV)
	$(UV) pip install --quiet --system-certs --compile-bytecode --python $(BIN)/python -r requirements/dev.txt
	$(UV) pip install --quiet --no-deps --no-build-isolation --python $(BIN)/python --editable .
	touch $@

# The peers have an environment of their own: one is under the GPL, and pydicom would pick it up.
benchmark: install
	$(UV) venv --quiet --allow-existing --python $(BIN)/python build/peers
	$(UV) pip install --quiet --system-certs --compile-bytecode --python build/peers/bin/python -r requirements/benchmarks.txt --editable .
	build/peers/bin/python -m benchmarks

# The root's params.yaml and dvc.yaml follow from src/anyray/templates.
demo-files: install
	$(BIN)/python -c "from anyray.studies import study_files; [open(name, 'w').write(text) for name, text in study_files('demo', {}).items()]"

lock: | $(UV)
	$(LOCK) --output-file requirements/dev.txt
	$(LOCK) --group peers --constraint requirements/dev.txt --output-file requirements/benchmarks.txt

include docker/make.mk
