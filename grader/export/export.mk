# The bundles for grading platforms, set up and run for real. It is part of `make check-all`.
# For every week: `make check-platforms PLATFORM_WEEKS='1 2 3 4 5 6 7'`.

PLATFORM_WEEKS ?= 1

.PHONY: check-platforms
check-platforms: $(BUILD)/uirlab $(BUILD)/uirc
	CFLAGS=-O0 tests/platforms.sh $(BUILD) $(PLATFORM_WEEKS)
