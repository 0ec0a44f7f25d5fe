# The programs in harness/ are built on the user's machine, so uirlab carries their text.

HARNESS_FILES := harness.c confine.c confine.h protocol.h replay.c
HARNESS_TEXTS := $(HARNESS_FILES:%=$(BUILD)/grader/kernels/harness/%.inc)

$(BUILD)/grader/kernels/harness/%.inc: grader/kernels/harness/%
	@mkdir -p $(@D)
	od -An -v -td1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

$(BUILD)/grader/kernels/programs.o: $(HARNESS_TEXTS)
