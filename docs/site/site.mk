# `make site` builds the lessons and the manual into $(SITE), and `make check-site` tries that in a
# browser. SITE_TOOLS is the folder of the Python environment that each installs its packages in.

SITE ?= $(BUILD)/site
SITE_TOOLS ?= $(BUILD)/site-tools
SITE_PIP = $(SITE_TOOLS)/bin/pip install --quiet --disable-pip-version-check --no-compile
SITE_PYTHON = PYTHONPYCACHEPREFIX=$(abspath $(SITE_TOOLS))/cache $(SITE_TOOLS)/bin/python

# A program that wants more than 1 GiB gets an error, and does not take the browser's memory.
$(WASM)/playground.wasm: $(WASM)/solutions/wasm/playground/main.o $(WASM_LIBRARY)
	$(WASM_LINK) -Wl,--max-memory=1073741824 $^ -o $@

$(SITE_TOOLS)/builder: docs/site/requirements.txt
	python3 -m venv $(SITE_TOOLS)
	$(SITE_PIP) -r $<
	@touch $@

$(SITE_TOOLS)/tester: tests/toolkit/site/requirements.txt $(SITE_TOOLS)/builder
	$(SITE_PIP) -r $<
	@touch $@

.PHONY: setup-site site check-site lint-site
setup-site:
	@sh grader/setup.sh --site

site:
	@sh grader/setup.sh --site --check
	@$(MAKE) -s -j$(CORES) $(BUILD)/uirc $(WASM)/playground.wasm $(SITE_TOOLS)/builder
	@UIRC=$(abspath $(BUILD)/uirc) PLAYGROUND=$(abspath $(WASM)/playground.wasm) \
		NO_MKDOCS_2_WARNING=1 PYTHONPATH=docs/site $(SITE_PYTHON) -m mkdocs build \
		--config-file docs/site/mkdocs.yml --site-dir $(abspath $(SITE))
	@echo "Open $(SITE)/index.html in a browser, or copy that folder to any web server."

check-site: site $(SITE_TOOLS)/tester
	@$(SITE_PYTHON) tests/toolkit/site/browse.py $(SITE) $(BUILD)/uirc $(ARGS)

# mypy must see the packages that these files import.
lint-site: $(SITE_TOOLS)/tester
	@mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy-site \
		--python-executable $(SITE_TOOLS)/bin/python docs/site/*.py tests/toolkit/site/*.py
