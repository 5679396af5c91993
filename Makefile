# Each target builds what it needs in .venv. `make help` lists them.

# PYTHON= chooses the interpreter. Without it, the first of these that is new enough is taken.
PYTHONS := python3 python3.13 python3.12 python3.11 python3.14 python
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
VENV := .venv
RUN := $(VENV)/bin/python -m
INSTALL := $(RUN) pip install --quiet --quiet --disable-pip-version-check

# The recipes read these from the environment, so that a path may hold spaces or quotes.
export DATA TEST CONFIG OUT
WITH_CONFIG = $${CONFIG:+--config "$$CONFIG"}
FIT_ARGUMENTS = $${DATA:+"$$DATA"} $${TEST:+--test "$$TEST"} $${OUT:+--out "$$OUT"} $(WITH_CONFIG)
# The extras that CONFIG asks for, by giving encoder or judge a name or a list of names.
ASKED_FOR := $(if $(CONFIG),$(shell sed -nE \
	's/^[[:space:]]*(features\.)?(encoder|judge)[[:space:]]*=[[:space:]]*(["'\'']|\[([^]]|$$)).*/\2/p' \
	'$(subst ','\'',$(value CONFIG))' 2>/dev/null))
FOR_CONFIG := $(VENV)/.core $(addprefix $(VENV)/.extra-,$(ASKED_FOR))

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help fit-similarity fit-paraphrase fit-ranking tradeoff reproduce raters compare calibrate \
	profiles benchmark benchmark-optimiser benchmark-speed benchmark-parsers test test-rest test-all lint

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-20s %s\n", $$1, $$2}' Makefile

fit-similarity: $(FOR_CONFIG) ## Fit Experiment II, or DATA= [TEST=] [CONFIG=] [OUT=]
	@$(RUN) symss_opt fit similarity $(FIT_ARGUMENTS)

fit-paraphrase: $(FOR_CONFIG) ## Fit MRPC, or DATA= [TEST=] [CONFIG=] [OUT=]
	@$(RUN) symss_opt fit paraphrase $(FIT_ARGUMENTS)

fit-ranking: $(FOR_CONFIG) ## Fit Experiment I, or DATA= [TEST=] [CONFIG=] [OUT=]
	@$(RUN) symss_opt fit ranking $(FIT_ARGUMENTS)

tradeoff: $(FOR_CONFIG) ## Trade STS-B against STS3k, or TASKS="A B" [CONFIG=] [OUT=]
	@$(RUN) symss_opt tradeoff $(TASKS) $${TEST:+--test "$$TEST"} $${OUT:+--out "$$OUT"} $(WITH_CONFIG)

reproduce: $(VENV)/.extra-dev ## Rerun the paper's tables [CONFIG=]
	@$(RUN) experiments.reproduce $(WITH_CONFIG)

raters: $(VENV)/.core ## Ask whether STS3k's raters differ in their weights
	@$(RUN) experiments.raters

compare: $(FOR_CONFIG) ## Compare the weights of every task at hand [CONFIG=]
	@$(RUN) experiments.compare $(WITH_CONFIG)

calibrate: $(VENV)/.core ## Check the intervals and the test by simulation
	@$(RUN) experiments.calibration

profiles: $(addprefix $(VENV)/.extra-,encoder judge) ## Refit the general profiles, or NAMES=
	@$(RUN) experiments.fit_profiles $(NAMES)

benchmark: $(addprefix $(VENV)/.extra-,dev encoder benepar judge) ## Measure accuracy beside MiniLM [PARTS=]
	@$(RUN) experiments.benchmark $(PARTS)

benchmark-optimiser: $(VENV)/.extra-dev ## Measure the optimiser beside its peers [PARTS=]
	@$(RUN) experiments.optimiser $(PARTS)

benchmark-speed: $(addprefix $(VENV)/.extra-,dev encoder judge) ## Measure speed and memory [PARTS=]
	@$(RUN) experiments.speed $(PARTS)

benchmark-parsers: $(VENV)/.extra-benepar ## Compare spaCy with benepar
	@$(RUN) experiments.parsers

QUICK := not extras and not corpus and not slow
EVERY_EXTRA := $(addprefix $(VENV)/.extra-,dev encoder dask benepar judge)

test: $(VENV)/.extra-dev ## Run the quick tests
	$(RUN) pytest -m "$(QUICK)"

test-rest: $(EVERY_EXTRA) ## Run the tests that `make test` leaves out
	$(RUN) pytest -m "not ($(QUICK))"

test-all: $(EVERY_EXTRA) ## Run every test
	$(RUN) pytest

lint: $(VENV)/.extra-dev ## Run ruff and mypy
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

# Nothing is made, or cleared away, until a suitable interpreter is found.
NEW_VENV = $(if $(PYTHON),$(call TRY,$(PYTHON)),$(foreach each,$(PYTHONS),$(call TRY,$(each)))) \
	echo "symss-opt needs Python 3.11 or later with its venv module (on Debian and Ubuntu, a" \
		"package such as python3.11-venv). Tried: "$(or $(PYTHON),$(PYTHONS))". Install one," \
		"or name yours: make PYTHON=/path/to/python3.12" >&2; exit 1
TRY = $(1) $(IS_NEW_ENOUGH) 2>/dev/null && $(1) -c 'import ensurepip' 2>/dev/null \
	&& exec $(1) -m venv --clear $(VENV);

# A stamp is written only after its install has finished, and is out of date when setup.cfg changes.
$(VENV)/.core: setup.cfg $(VENV)/bin/python
ifeq ($(OS),Windows_NT)
	$(error On Windows, use WSL, or in place of make run: py -3 -m venv .venv, then \
		.venv\Scripts\pip install . and then .venv\Scripts\symss fit similarity)
endif
	@{ $(VENV)/bin/python $(IS_NEW_ENOUGH) && { $(RUN) pip --version || $(RUN) ensurepip; }; } \
		>/dev/null 2>&1 || { $(NEW_VENV); }
	@echo "Installing symss-opt into $(VENV) ..." >&2
	@$(INSTALL) --editable .
	@touch $@

# Naming it makes an environment that has lost its interpreter count as out of date.
$(VENV)/bin/python: ;

$(VENV)/.extra-%: $(VENV)/.core .ci/constraints.txt
	@echo "Installing the $* extra into $(VENV) ..." >&2
	@$(INSTALL) -c .ci/constraints.txt --editable ".[$*]"
	@touch $@
