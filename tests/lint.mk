# `make lint`: formatting, clang-tidy, a build with -Werror under gcc and clang, and ruff and mypy.
# clang-tidy leaves a stamp for each file, so that a second run looks only at what has changed.

C_FILES := $(shell find starter solutions grader tests lessons -name '*.[ch]')
PYTHON_FILES := $(shell find grader tests lessons $(wildcard docs) -name '*.py')
TEST_PROGRAMS = $(BUILD)/exercises $(TOOLKIT_PROGRAMS) $(FUZZ_OBJECTS)

TIDY_STAMPS := $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))
$(BUILD)/tidy/starter/%.ok $(BUILD)/tidy/solutions/%.ok: TIDY_FLAGS = $(UIRC_FLAGS)
$(BUILD)/tidy/grader/%.ok: TIDY_FLAGS = $(GRADER_FLAGS)
$(BUILD)/tidy/tests/%.ok: TIDY_FLAGS = $(UIRC_FLAGS) $(EXERCISE_FLAGS)
$(BUILD)/tidy/tests/toolkit/%.ok: TIDY_FLAGS = $(TOOLKIT_FLAGS)
$(BUILD)/tidy/tests/toolkit/nn/%.ok: TIDY_FLAGS = $(UIRC_FLAGS)

.PHONY: lint lint-format lint-tidy lint-gcc lint-clang lint-python programs
lint: lint-format lint-tidy lint-gcc lint-clang lint-python lint-site
	@echo "The linters found nothing."

lint-format:
	@clang-format --dry-run -Werror $(C_FILES)

lint-tidy: $(TIDY_STAMPS)

$(BUILD)/tidy/%.ok: %.c .clang-tidy | $(HARNESS_TEXTS)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(STANDARD) -DVERSION='""' $(TIDY_FLAGS) >$@.log 2>&1 || \
		{ cat $@.log; exit 1; }
	@mv $@.log $@

programs: all $(TEST_PROGRAMS)

# gcc finds some faults only while it optimises. clang's warnings do not depend on that.
lint-gcc: LEVEL := -O2
lint-clang: LEVEL := -O0
lint-gcc lint-clang: lint-%:
	@$(MAKE) -s CC=$* CFLAGS='$(LEVEL) -Werror' BUILD=$(BUILD)/$@ programs

# Files in one folder import each other, and folders share names such as main.py.
lint-python:
	@ruff check --quiet --no-cache $(PYTHON_FILES)
	@ruff format --quiet --no-cache --check --line-length 100 $(PYTHON_FILES)
	@for folder in $(sort $(dir $(filter-out tests/% docs/site/%,$(PYTHON_FILES)))); do \
		mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $$folder*.py || exit 1; done
