# The programs in harness/ are built on the user's machine, so uirlab carries their text.

HARNESS_FILES := harness.c confine.c confine.h counters.c counters.h protocol.h replay.c undefined.h
HARNESS_TEXTS += $(HARNESS_FILES:%=$(BUILD)/grader/kernels/harness/%.inc)

$(BUILD)/grader/%.inc: grader/%
	@mkdir -p $(@D)
	od -An -v -td1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

# Their objects are never linked. They are made so that mistakes and warnings show at once.
HARNESS_OBJECTS := $(patsubst %.c,$(BUILD)/grader/kernels/harness/%.o,$(filter %.c,$(HARNESS_FILES)))

$(BUILD)/grader/kernels/programs.o: $(HARNESS_TEXTS) $(HARNESS_OBJECTS)
