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
