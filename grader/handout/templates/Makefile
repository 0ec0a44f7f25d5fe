# Builds uirlab, your tool for the course, and uirc, the reference compiler.
#
#   make setup       install what is missing
#   make             build both into build/

include grader/flags.mk
MAKEFLAGS += -j$(CORES)

.PHONY: all setup setup-gpu clean
all: $(BUILD)/uirc $(BUILD)/uirlab

setup:
	@sh grader/setup.sh

setup-gpu:
	@sh grader/setup.sh --gpu

include grader/grader.mk

# uirc.c is very long, so it gets -O1 and no debugging information.
# A fused multiply-add would change the bits of the reference's results.
REFERENCE_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard reference/*.c))
$(REFERENCE_OBJECTS): $(BUILD)/%.o: %.c $(wildcard reference/*.h)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(CPPFLAGS) $(REFERENCE_CFLAGS) -ffp-contract=off $(GRADER_FLAGS) -c $< -o $@

REFERENCE_CFLAGS ?= -O1

$(BUILD)/uirc: $(REFERENCE_OBJECTS)
	$(CC) $(LDFLAGS) $^ $(GRADER_LIBRARIES) -ldl -o $@

clean:
	rm -rf $(BUILD)
