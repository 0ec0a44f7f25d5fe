# `make bench`: uirc beside the frameworks. ARGS goes to peers/run.py; try ARGS=--help.
# PEERS is the folder of the Python environment that the frameworks are installed in.

PEERS ?= $(BUILD)/peers

$(PEERS)/installed: tests/bench/peers/requirements.txt
	python3 -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet --disable-pip-version-check --no-compile -r $<
	@touch $@

.PHONY: bench
bench: quietly $(PEERS)/installed
	@PYTHONPYCACHEPREFIX=$(abspath $(PEERS))/cache/python $(PEERS)/bin/python tests/bench/peers/run.py \
		--uirc $(BUILD)/uirc --uirlab $(BUILD)/uirlab --out $(BUILD)/bench/results $(ARGS)
	@$(if $(ARGS),,$(MAKE) -s bench-models)

# GPT-2, and a step of training the transformer. `make bench` ends with this unless it has ARGS.
.PHONY: bench-models
bench-models: quietly $(PEERS)/installed model
	@PYTHONPYCACHEPREFIX=$(abspath $(PEERS))/cache/python $(PEERS)/bin/python tests/bench/peers/gpt2.py \
		--uirlab $(BUILD)/uirlab --model $(BUILD)/models/$(MODEL) $(ARGS)

# Week 7's kernels against the oracle: a sample for `make test`, and every build for `make check-all`.
# For a long run, `make check-exact-all EXACT_COUNT=5000 EXACT_SEED=7`.
EXACT_COUNT ?= 40
EXACT_SEED ?= 1
EXACT = python3 tests/bench/differential.py 7 --uirc $(BUILD)/uirc --seed $(EXACT_SEED)

.PHONY: check-exact check-exact-all
check-exact: $(BUILD)/uirc
	@if command -v python3 >/dev/null; then $(EXACT) --count 16 --builds native,sse2,avx2; \
	else echo "skipped: checking each vector width needs python3"; fi

check-exact-all: $(BUILD)/uirc
	@$(EXACT) --count $(EXACT_COUNT) --builds all

# The reference's CUDA for every GPU test, through a real CUDA compiler.
.PHONY: check-cuda bench-gpu
check-cuda: $(BUILD)/uirc $(BUILD)/uirlab
	@sh tests/bench/cuda.sh $(BUILD)

# For a machine with an NVIDIA GPU: the GPU weeks' tests on it, then uirc beside PyTorch.
bench-gpu: quietly $(PEERS)/installed
	@$(PEERS)/bin/python -B tests/bench/peers/gpu.py --build $(BUILD) $(ARGS)

# Every command on small, usual and tenfold inputs. ARGS goes to commands/run.py.
TIME_COMMANDS = python3 -B tests/bench/commands/run.py --build $(BUILD)

.PHONY: bench-commands check-commands
bench-commands: quietly
	@$(TIME_COMMANDS) $(ARGS)

# The cases must keep working, and no command may lack one.
check-commands: all
	@$(TIME_COMMANDS) --sizes small
