# Only the commands that pack or unpack need libarchive, so uirlab builds without it.

LIBARCHIVE := $(shell pkg-config --exists libarchive && echo with || echo without)
ifeq ($(LIBARCHIVE),with)
GRADER_FLAGS += -DHAVE_LIBARCHIVE $(patsubst -I%,-isystem %,$(shell pkg-config --cflags libarchive))
GRADER_LIBRARIES += $(shell pkg-config --libs libarchive)
endif

# Installing the library later takes effect at the next make.
$(BUILD)/grader/workspace/zip.o $(BUILD)/grader/class/intake/unpack.o: $(BUILD)/$(LIBARCHIVE)-libarchive
$(BUILD)/$(LIBARCHIVE)-libarchive:
	@mkdir -p $(@D) && rm -f $(@D)/with*-libarchive && touch $@
