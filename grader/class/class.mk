# Only `uirlab class` needs libcsv, so uirlab builds without it. It has no pkg-config file.

LIBCSV := $(shell $(CC) -E -include csv.h -x c /dev/null >/dev/null 2>&1 && echo with || echo without)
ifeq ($(LIBCSV),with)
GRADER_FLAGS += -DHAVE_LIBCSV
GRADER_LIBRARIES += -lcsv
endif

# Installing the library later takes effect at the next make.
$(BUILD)/grader/class/roster/sheet.o: $(BUILD)/$(LIBCSV)-libcsv
$(BUILD)/$(LIBCSV)-libcsv:
	@mkdir -p $(@D) && rm -f $(@D)/with*-libcsv && touch $@
