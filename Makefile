BIN := .venv/bin
# Empty for a Python that is missing or too old.
version = $(shell $(1) -c 'import sys; sys.version_info >= (3, 11) and print(sys.version)' 2>/dev/null)
IN_VENV := $(call version,$(BIN)/python)
PYTHON ?= $(if $(IN_VENV),$(BIN)/python,python3)
ON_PI := $(shell grep -qs "Raspberry Pi" /proc/device-tree/model && echo yes)
ifneq ($(IN_VENV),$(call version,$(PYTHON)))
OTHER_PYTHON := remove-venv
endif
# The versions that the tests ran on, which the Pi installs too.
PIP := $(BIN)/pip install -q -c systemd/constraints.txt
CHECK_PYTHON = @$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	{ echo "Emberbox needs Python 3.11 or later: install it, and add PYTHON=python3.13" >&2; exit 2; }
# Container images often set this, and then each of the tests' child processes compiles everything.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: remove-venv constraints run test test-quick lint mutants power-cuts browsers sounds voice bench listen hardware wheels pi-trial card install uninstall

run: .venv/run.ok
	@$(BIN)/emberbox run $(ARGS)

test: .venv/dev.ok
	$(BIN)/pytest -q -n auto --dist loadgroup $(ARGS)

test-quick: .venv/dev.ok
	$(BIN)/pytest -q -n auto -m "not slow" $(ARGS)

lint: .venv/dev.ok
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

mutants: .venv/dev.ok .venv/mutants.ok
	nice $(BIN)/python -m tests.mutants $(ARGS)

power-cuts: .venv/dev.ok
	$(BIN)/python -m tests.power_cuts 200

browsers: .venv/dev.ok
	@.ci/need firefox-esr webkit2gtk-driver xauth xvfb
	$(BIN)/python -m tests.other_browsers $(ARGS)

sounds: .venv/dev.ok
	$(BIN)/python -m sounds.recipes $(ARGS)

voice: .venv/dev.ok .venv/voice.ok
	$(BIN)/python -m device.commands.make_voice $(ARGS)

bench: .venv/dev.ok .venv/bench.ok
	@.ci/need qemu-user-static
	$(BIN)/python -m tests.benchmarks.speed $(ARGS)

listen: .venv/dev.ok .venv/listen.ok
	$(BIN)/python -m tests.benchmarks.listen $(ARGS)

hardware: .venv/dev.ok .venv/hardware.ok
	@.ci/need graphviz ngspice openscad xvfb xauth
	$(BIN)/python -m hardware $(ARGS)

wheels: .venv/dev.ok
	$(BIN)/python -m tests.systemd.wheels

pi-trial: .venv/dev.ok
	@.ci/need debootstrap dosfstools e2fsprogs mtools qemu-system-x86 qemu-user-static qemu-utils
	$(BIN)/python -m tests.pi_trial $(ARGS)

card:
	@$(PYTHON) systemd/card/make_card.py --boot="$$BOOT" --sound="$$SOUND"

constraints: .venv/constraints.ok
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --fork-strategy fewest --no-annotate \
		--no-header $(ARGS) pyproject.toml -o systemd/constraints.txt
	sed -i.old -e /darwin/d -e /win32/d systemd/constraints.txt && rm systemd/constraints.txt.old

remove-venv:
	$(CHECK_PYTHON)
	rm -rf .venv

install:
	systemd/install.sh $(ARGS)

uninstall:
	systemd/install.sh --uninstall $(ARGS)

# A Pi takes lgpio from apt, so there the venv must see the system's packages.
.venv/run.ok: pyproject.toml systemd/constraints.txt $(OTHER_PYTHON)
	@.ci/need python3 python3-venv espeak-ng libglib2.0-0 $(if $(ON_PI),python3-lgpio)
	$(CHECK_PYTHON)
	$(PYTHON) -m venv $(if $(ON_PI),--system-site-packages) .venv
	$(PIP) -e .
	@touch $@

.venv/dev.ok: .venv/run.ok
	@.ci/need chromium-headless-shell git gcc libc6-dev shellcheck systemd
	$(PIP) --no-compile -e ".[dev]"
	@touch $@

# DistillMOS asks for torchaudio and librosa, and uses neither as we call it.
.venv/listen.ok: .venv/run.ok
	$(PIP) -e ".[listen]"
	$(BIN)/pip install -q --no-deps distillmos==0.9.1 xls-r-sqa==0.1.0
	@touch $@

.venv/%.ok: .venv/run.ok
	$(PIP) -e ".[$*]"
	@touch $@
