# The emulator and the CUDA headers in harness/ are built on the user's machine, from text.

GPU_HARNESS := $(wildcard grader/gpu/harness/*)
GPU_TEXTS := $(GPU_HARNESS:%=$(BUILD)/%.inc) $(BUILD)/grader/kernels/harness/undefined.h.inc
HARNESS_TEXTS += $(GPU_TEXTS)

# The objects are never linked. They are made so that mistakes and warnings show at once.
$(BUILD)/grader/gpu/texts.o: $(GPU_TEXTS) $(patsubst %.c,$(BUILD)/%.o,$(filter %.c,$(GPU_HARNESS)))

# They are built in one folder with that header.
$(BUILD)/grader/gpu/harness/%.o $(BUILD)/tidy/grader/gpu/harness/%.ok: GRADER_FLAGS += -Igrader/kernels/harness
