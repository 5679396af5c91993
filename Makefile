# Each target builds what it needs in .venv. `make help` lists them.

PYTHON ?= python3
VENV := .venv
RUN := $(VENV)/bin/python -m
INSTALL := $(RUN) pip install --quiet --quiet --disable-pip-version-check

# The recipes read these from the environment, so that a path may hold spaces or quotes.
export DATA TEST CONFIG OUT
WITH_CONFIG = $${CONFIG:+--config "$$CONFIG"}
FIT_ARGUMENTS = $${DATA:+"$$DATA"} $${TEST:+--test "$$TEST"} $${OUT:+--out "$$OUT"} $(WITH_CONFIG)

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help fit-similarity fit-paraphrase tradeoff reproduce compare calibrate profiles \
	benchmark benchmark-optimiser benchmark-speed benchmark-parsers test test-all lint

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-20s %s\n", $$1, $$2}' Makefile

fit-similarity: $(VENV)/.core ## Fit Experiment II, or DATA= [TEST=] [CONFIG=] [OUT=]
	@$(RUN) symss_opt fit similarity $(FIT_ARGUMENTS)

fit-paraphrase: $(VENV)/.core ## Fit MRPC, or DATA= [TEST=] [CONFIG=] [OUT=]
	@$(RUN) symss_opt fit paraphrase $(FIT_ARGUMENTS)

tradeoff: $(VENV)/.core ## Trade STS-B against STS3k, or TASKS="A B" [CONFIG=] [OUT=]
	@$(RUN) symss_opt tradeoff $(TASKS) $${OUT:+--out "$$OUT"} $(WITH_CONFIG)

reproduce: $(VENV)/.core ## Rerun the paper's tables [CONFIG=]
	@$(RUN) experiments.reproduce $(WITH_CONFIG)

compare: $(VENV)/.core ## Compare the weights of every task at hand [CONFIG=]
	@$(RUN) experiments.compare $(WITH_CONFIG)

calibrate: $(VENV)/.core ## Check the intervals and the test by simulation
	@$(RUN) experiments.calibration

profiles: $(VENV)/.extra-encoder ## Refit general and semantic, or NAMES=
	@$(RUN) experiments.fit_profiles $(NAMES)

benchmark: $(VENV)/.extra-dev $(VENV)/.extra-encoder ## Measure accuracy beside MiniLM [PARTS=]
	@$(RUN) experiments.benchmark $(PARTS)

benchmark-optimiser: $(VENV)/.extra-dev ## Measure the optimiser beside its peers [PARTS=]
	@$(RUN) experiments.optimiser $(PARTS)

benchmark-speed: $(VENV)/.extra-dev ## Measure speed and memory [PARTS=]
	@$(RUN) experiments.speed $(PARTS)

benchmark-parsers: $(VENV)/.extra-benepar ## Compare spaCy with benepar
	@$(RUN) experiments.parsers

test: $(VENV)/.extra-dev ## Run the quick tests
	$(RUN) pytest -m "not extras and not corpus and not slow"

test-all: $(addprefix $(VENV)/.extra-,dev encoder dask benepar) ## Run every test, with the extras
	$(RUN) pytest

lint: $(VENV)/.extra-dev ## Run ruff and mypy
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

# A stamp is written only after its install has finished, and is out of date when setup.cfg changes.
$(VENV)/.core: setup.cfg
	@echo "Installing symss-opt into $(VENV) ..." >&2
	@test -x $(VENV)/bin/pip || $(PYTHON) -m venv $(VENV)
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.extra-%: $(VENV)/.core .ci/constraints.txt
	@echo "Installing the $* extra into $(VENV) ..." >&2
	@$(INSTALL) -c .ci/constraints.txt --editable ".[$*]"
	@touch $@
