# The shim is built on the user's machine, as the kernels' harness is, so uirlab carries its text.
# Its object is never linked. It is made so that mistakes and warnings show at once.

SHIM := $(BUILD)/grader/confine/harness/shim
HARNESS_TEXTS += $(SHIM).c.inc

$(BUILD)/grader/confine/landlock_linux.o: $(SHIM).c.inc $(SHIM).o
