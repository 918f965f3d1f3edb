PYTHON ?= python3
PYTHON_3_13 ?= python3.13
IS_NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 15))
# With environment.yml's conda environment active, use it. Otherwise make and use .venv.
ifeq ($(notdir $(CONDA_PREFIX)),mlcourse)
BIN := $(CONDA_PREFIX)/bin
INSTALLED :=
FOR_LEARNERS :=
else
BIN := .venv/bin
INSTALLED := .venv/installed
FOR_LEARNERS := .venv/installed-for-learners
endif
PIP_INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# The workers fill the cores already, and threads that wait for one another would only slow them.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadgroup
MAKE_VENV := .venv/bin/python -c '$(IS_NEW_ENOUGH)' 2>/dev/null || { \
	$(PYTHON) -c '$(IS_NEW_ENOUGH)' || { echo "mlcourse needs Python 3.15 or newer. Name one: make PYTHON=python3.15 ..." >&2; exit 1; }; \
	$(PYTHON) -m venv --clear .venv; }

.PHONY: help setup lab test test-colab test-windows lint release audit bench demo

help: ## list these commands
	@sed -n 's/^\([a-z-]*\):.*## /make \1	/p' Makefile | expand -t 20

setup: $(INSTALLED) ## install everything into .venv

.venv/installed: pyproject.toml constraints.txt
	@$(MAKE_VENV)
	@echo "Installing everything into .venv. The first time takes a few minutes."
	$(PIP_INSTALL) --editable '.[dev]'
	@touch $@ $(FOR_LEARNERS)

.venv/installed-for-learners: pyproject.toml constraints.txt
	@$(MAKE_VENV)
	@echo "Installing into .venv. The first time takes a few minutes."
	$(PIP_INSTALL) --group learner
	$(PIP_INSTALL) --no-deps --editable .
	@touch $@

lab: $(FOR_LEARNERS) ## install what a learner needs, and open the course
	$(BIN)/mlcourse lab

test: setup ## run the tests
	$(PYTEST)

test-colab: setup ## run every handout under Colab's versions (needs python3.13)
	test -x .colab/bin/python || $(PYTHON_3_13) -m venv .colab
	.colab/bin/python -m pip install --quiet --requirement tests/colab/requirements.txt
	COLAB_PYTHON=.colab/bin/python $(PYTEST) tests/colab

test-windows: setup ## run the learner's commands on a Windows Python (needs Wine and micromamba)
	$(BIN)/python -m devtools.windows

# Every lesson has a checks.py, and mypy takes one module of a name at a time.
lint: setup ## run ruff, import-linter and mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy --exclude templates/ source_helpers grader benchmarks devtools
	$(BIN)/mypy --python-version 3.13 source_helpers
	for lesson in solutions/*/ grader/authoring/templates/lesson/; do \
		$(BIN)/mypy --no-namespace-packages $$lesson*.py || exit 1; done

release: setup ## build the notebooks from solutions/
	$(BIN)/mlcourse release

audit: setup ## measure how well the checks tell right answers from wrong ones
	$(BIN)/mlcourse audit

demo: setup ## play an instructor's term on a synthetic class, in a scratch folder
	$(BIN)/python -m devtools.demo

bench: setup ## time everything that users call (about 40 minutes)
	$(BIN)/python -m benchmarks.notebooks
	$(BIN)/python -m benchmarks.slider
	$(BIN)/python -m benchmarks.mistakes
	$(BIN)/python -m benchmarks.grading
	$(BIN)/python -m benchmarks.term
	$(BIN)/python -m benchmarks.marking
