PYTHON ?= python3
BIN := .venv/bin
ON_PI := $(shell grep -qs "Raspberry Pi" /proc/device-tree/model && echo yes)

.PHONY: run test test-quick lint mutants power-cuts sounds voice bench listen hardware wheels pi-trial card install uninstall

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

sounds: .venv/dev.ok
	$(BIN)/python -m sounds.recipes $(ARGS)

voice: .venv/dev.ok .venv/voice.ok
	$(BIN)/python -m device.commands.make_voice $(ARGS)

bench: .venv/dev.ok .venv/bench.ok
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

card: .venv/card.ok
	@$(BIN)/python -m systemd.card --boot="$$BOOT" --sound="$$SOUND"

install:
	systemd/install.sh $(ARGS)

uninstall:
	systemd/install.sh --uninstall $(ARGS)

# A Pi takes lgpio from apt, so there the venv must see the system's packages.
.venv/run.ok: pyproject.toml
	@.ci/need python3 python3-venv espeak-ng libglib2.0-0 $(if $(ON_PI),python3-lgpio)
	$(PYTHON) -m venv $(if $(ON_PI),--system-site-packages) .venv
	$(BIN)/pip install -q -e .
	@touch $@

.venv/dev.ok: .venv/run.ok
	@.ci/need chromium-headless-shell git gcc libc6-dev shellcheck systemd
	$(BIN)/pip install -q -e ".[dev]"
	@touch $@

# DistillMOS asks for torchaudio and librosa, and uses neither as we call it.
.venv/listen.ok: .venv/run.ok
	$(BIN)/pip install -q -e ".[listen]"
	$(BIN)/pip install -q --no-deps distillmos==0.9.1 xls-r-sqa==0.1.0
	@touch $@

.venv/%.ok: .venv/run.ok
	$(BIN)/pip install -q -e ".[$*]"
	@touch $@
