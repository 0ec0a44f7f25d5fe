# The exercises' tests, linked with the solutions into one program; support.h says how it is used.
# `make test-exercises` runs them all, and `make test-exercises ONLY="1.3 2.7"` runs some.

EXERCISE_FOLDERS := $(wildcard $(WEEKS:%=tests/%/exercises))
EXERCISE_SOURCES := $(sort $(wildcard $(EXERCISE_FOLDERS:%=%/*.c)))
EXERCISE_OBJECTS := $(EXERCISE_SOURCES:%.c=$(BUILD)/objects/%.o)
EXERCISE_NAMES := $(filter test_%,$(basename $(notdir $(EXERCISE_SOURCES))))
EXERCISE_FLAGS := $(WEEKS:%=-Istarter/%) $(EXERCISE_FOLDERS:%=-I%) \
	-DEXERCISES=$(subst $() ,$(comma),$(EXERCISE_NAMES))

$(EXERCISE_OBJECTS): $(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -ffp-contract=off $(EXERCISE_FLAGS) -c $< -o $@

# A new test file changes EXERCISES.
$(BUILD)/objects/tests/week01-graphs/exercises/support.o: $(EXERCISE_FOLDERS)

$(BUILD)/exercises: $(EXERCISE_OBJECTS) $(COMPILER_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lcmocka $(UIRC_LIBRARIES) -o $@

.PHONY: test-exercises
test-exercises: $(BUILD)/exercises
	$< $(ONLY)

-include $(EXERCISE_OBJECTS:.o=.d)
