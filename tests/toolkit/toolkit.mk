# The toolkit's own tests: each tests/toolkit/test_NAME.c is one cmocka program.
# `make test-toolkit` runs them all, and `make test-toolkit-NAME` runs one.

TOOLKIT_NAMES := $(patsubst tests/toolkit/test_%.c,%,$(sort $(wildcard tests/toolkit/test_*.c)))
TOOLKIT_PROGRAMS := $(TOOLKIT_NAMES:%=$(BUILD)/tests/toolkit/test_%)
TOOLKIT_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/toolkit/support/*.c))
TOOLKIT_RUNS := $(TOOLKIT_NAMES:%=test-toolkit-%)
TOOLKIT_FLAGS := $(GRADER_FLAGS) -Itests/toolkit

$(BUILD)/tests/toolkit/%.o: tests/toolkit/%.c
	@mkdir -p $(@D)
	$(COMPILE) $(TOOLKIT_FLAGS) -c $< -o $@

$(TOOLKIT_PROGRAMS): %: %.o $(TOOLKIT_SUPPORT) $(BUILD)/libuirlab.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(GRADER_LIBRARIES) -lcmocka -o $@

.PHONY: test-toolkit $(TOOLKIT_RUNS)
test-toolkit: $(TOOLKIT_RUNS)

$(TOOLKIT_RUNS): test-toolkit-%: $(BUILD)/tests/toolkit/test_% $(BUILD)/uirlab $(BUILD)/uirc
	$<

-include $(TOOLKIT_PROGRAMS:=.d) $(TOOLKIT_SUPPORT:.o=.d)
