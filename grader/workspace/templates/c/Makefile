# Builds your compiler.
#
#   make                 build ./compile
#   make SANITIZE=1      the same, but it stops at the first bad pointer or undefined behaviour
#   make test            run the exercises' tests; make test ONLY=1.3 runs one
#   make clean           remove what was built
#
# Every .c file is built, except in tests/, so a new file needs no edit here.

# WEEKS and BORROWED are lists of week folders. LIBRARIES has pkg-config's names for what the given
# code uses.
include .uirlab/settings.mk

# Without its built-in rules, make is quicker to find that there is little to do.
MAKEFLAGS += -r

ifeq ($(origin CC),default)
CC := clang
endif
CFLAGS := -O0 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Werror=implicit-function-declaration -Werror=return-type

BUILD := build/plain
SANITIZERS :=
ifeq ($(SANITIZE),1)
BUILD := build/sanitize
# Without chunks, each of the arena's blocks has its own ends for the sanitizer to watch.
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -DARENA_CHUNK_SIZE=0
endif

# week01-graphs week02-runtime becomes week01_install,week02_install.
comma := ,
commas = $(subst $() ,$(comma),$(strip $1))
LAYERS := $(foreach week,$(WEEKS),$(firstword $(subst -, ,$(week)))_install)

ifneq ($(LIBRARIES),)
ifneq ($(shell pkg-config --exists $(LIBRARIES) && echo found),found)
$(error pkg-config does not find $(LIBRARIES). `uirlab doctor` says what to install)
endif
LIBRARY_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES)))
LDLIBS += $(shell pkg-config --libs $(LIBRARIES))
endif
LDLIBS += -lm -ldl

# A fused multiply-add would change the bits of the floats that your compiler folds.
COMPILE = $(CC) -std=c11 -D_XOPEN_SOURCE=700 -ffp-contract=off $(WARNINGS) $(CFLAGS) $(SANITIZERS) \
	$(WEEKS:%=-iquote %) -iquote . -DVERSION='"$(VERSION)"' -DLAYERS=$(call commas,$(LAYERS)) \
	$(LIBRARY_FLAGS)
LINK = $(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS)

PLACES := . -name '.?*' -prune -o -path ./build -prune -o -path ./tests -prune \
	-o -path ./exercises -prune -o -name '*.c' ! -type d
ODD_NAME := $(shell LC_ALL=C find $(PLACES) -print | LC_ALL=C grep '[] :;#%$$&()*?<>=|\"`'"'"'[]')
ifneq ($(ODD_NAME),)
$(error make cannot build "$(ODD_NAME)". Rename it with only letters, digits, _ and -)
endif
FOUND := $(sort $(patsubst ./%,%,$(shell find $(PLACES) -print)))
LATER_WEEKS := $(filter-out $(WEEKS),$(wildcard week[0-9][0-9]-*))

REFERENCE := $(wildcard $(BORROWED:%=.uirlab/borrowed/%/*.c))
SOURCES := $(filter-out $(REFERENCE:.uirlab/borrowed/%=%) $(LATER_WEEKS:%=%/%),$(FOUND))
MAIN := $(BUILD)/$(firstword $(WEEKS))/main.o
OBJECTS := $(filter-out $(MAIN),$(SOURCES:%.c=$(BUILD)/%.o))

TEST_FOLDERS := $(wildcard $(WEEKS:%=exercises/%))
TEST_SOURCES := $(sort $(wildcard $(TEST_FOLDERS:%=%/*.c)))
TEST_OBJECTS := $(TEST_SOURCES:%.c=$(BUILD)/%.o)
TEST_NAMES := $(filter test_%,$(basename $(notdir $(TEST_SOURCES))))
$(TEST_OBJECTS): EXTRA = $(TEST_FOLDERS:%=-iquote %) $(shell pkg-config --cflags cmocka) \
	-DEXERCISES=$(call commas,$(TEST_NAMES))

# A function that you moved to a file of your own would clash with the borrowed one. From an
# archive, the linker takes only the files that it still needs.
LINKED := $(if $(BORROWED),$(REFERENCE:%.c=$(BUILD)/%.o) $(BUILD)/own.a,$(OBJECTS))

.PHONY: all test clean always
.DELETE_ON_ERROR:

all: compile
ifneq ($(BORROWED),)
	@echo "Borrowed from the reference, in place of your files: $(BORROWED)"
endif

# Compared by contents, because SANITIZE may have chosen an older program.
compile: $(BUILD)/compile always
	@cmp -s $< $@ || { rm -f $@ && cp $< $@ && echo "built ./$@"; }

test: build/test-program
	@$< $(ONLY)

build/test-program: $(BUILD)/test-program always
	@cmp -s $< $@ || { rm -f $@ && cp $< $@; }

$(BUILD)/compile: $(MAIN) $(LINKED) $(BUILD)/link.txt
	@$(LINK) $(MAIN) $(LINKED) $(LDLIBS) -o $@

$(BUILD)/test-program: $(TEST_OBJECTS) $(LINKED) $(BUILD)/link.txt
	@$(LINK) $(TEST_OBJECTS) $(LINKED) $(shell pkg-config --libs cmocka) $(LDLIBS) -o $@

$(BUILD)/own.a: $(OBJECTS) $(BUILD)/link.txt
	@rm -f $@ && $(AR) qcs $@ $(OBJECTS)

$(BUILD)/%.o: %.c $(BUILD)/compile.txt
	@mkdir -p $(@D)
	$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,$(info compiling $<))
	@$(COMPILE) $(EXTRA) -MMD -MP -c $< -o $@

# These two change when the flags or the list of files do, and what depends on them is then rebuilt.
$(BUILD)/compile.txt: export TEXT = $(COMPILE) $(TEST_NAMES)
$(BUILD)/link.txt: export TEXT = $(LINK) $(LDLIBS) $(REFERENCE) $(SOURCES)
$(BUILD)/compile.txt $(BUILD)/link.txt: always
	@mkdir -p $(@D)
	@printf '%s\n' "$$TEXT" | cmp -s - $@ || printf '%s\n' "$$TEXT" > $@

clean:
	rm -rf build compile

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) $(REFERENCE) $(TEST_SOURCES))
