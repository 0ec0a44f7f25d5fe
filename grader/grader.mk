# Builds uirlab from every C file below grader/, except the kernel harness, a program of its own.

GRADER_SOURCES := $(sort $(shell find grader -name '*.c' -not -path '*/harness/*'))
GRADER_OBJECTS := $(GRADER_SOURCES:%.c=$(BUILD)/%.o)
# The libraries' headers count as the system's, so that our warnings stay out of them. GLib is used
# as Ubuntu 22.04 has it: a newer function gets a warning, and one deprecated since then gets none.
GRADER_FLAGS := -Igrader -I$(BUILD) -pthread \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72 \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags glib-2.0 libcjson 2>/dev/null))
GRADER_LIBRARIES := -pthread -lm $(shell pkg-config --libs glib-2.0 libcjson 2>/dev/null)

$(BUILD)/grader/%.o: grader/%.c
	@mkdir -p $(@D)
	$(COMPILE) $(GRADER_FLAGS) -c $< -o $@

# Everything but main, for the toolkit's tests to link with too.
$(BUILD)/libuirlab.a: $(filter-out $(BUILD)/grader/main.o,$(GRADER_OBJECTS))
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/uirlab: $(BUILD)/grader/main.o $(BUILD)/libuirlab.a | $(BUILD)/course
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(GRADER_LIBRARIES) -o $@

# uirlab finds the course through this file beside it, wherever BUILD is. It holds a relative path,
# so the checkout may move.
$(BUILD)/course:
	@mkdir -p $(@D)
	realpath --relative-to=$(BUILD) . > $@

-include $(GRADER_OBJECTS:.o=.d)
-include $(wildcard grader/*/*.mk)
