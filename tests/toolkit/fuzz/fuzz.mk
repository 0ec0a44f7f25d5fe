# The libFuzzer targets: see docs/fuzzing.md.
#
#   make fuzz FUZZ=model FUZZ_SECONDS=60   fuzz one target, or by default each, and keep its corpus
#   make check-fuzz                        run each briefly from its seeds, so that none rots

FUZZ_TARGETS := uir output class model
FUZZ ?= $(FUZZ_TARGETS)
FUZZ_SECONDS ?= 600

# ---- Building. These rules are for a make of their own, with a BUILD and CFLAGS to suit.

FUZZ_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/toolkit/fuzz/*.c))
FUZZ_HERE := $(BUILD)/tests/toolkit/fuzz
$(FUZZ_HERE)/uir.o $(BUILD)/tidy/tests/toolkit/fuzz/uir.ok: TOOLKIT_FLAGS = \
	$(UIRC_FLAGS) -Isolutions/oracle

$(FUZZ_TARGETS:%=$(BUILD)/fuzz-%): $(BUILD)/fuzz-%: $(addprefix $(FUZZ_HERE)/,%.o fuzz.o mutate.o)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(FUZZ_LIBRARIES) -o $@
$(BUILD)/fuzz-uir: $(COMPILER_OBJECTS) $(filter-out %/main.o,$(ORACLE_OBJECTS))
$(BUILD)/fuzz-uir: FUZZ_LIBRARIES = $(UIRC_LIBRARIES) -Wl,--wrap=exit
$(addprefix $(BUILD)/fuzz-,output class model): $(FUZZ_HERE)/parsers.o $(BUILD)/libuirlab.a
$(BUILD)/fuzz-class: FUZZ_LIBRARIES = $(GRADER_LIBRARIES)
$(BUILD)/fuzz-output $(BUILD)/fuzz-model: FUZZ_LIBRARIES = $(GRADER_LIBRARIES) -Wl,--wrap=process_run

-include $(FUZZ_OBJECTS:.o=.d)

# ---- Running. Each goal has a folder of its own name. The short one builds quickly, and takes
# only one in ten of the course's programs.

fuzz: FUZZ_LEVEL := -O1
fuzz: FUZZ_EVERY := 1
fuzz: FUZZ_LENGTH = -max_total_time=$(FUZZ_SECONDS)
check-fuzz: FUZZ_LEVEL := -O0
check-fuzz: FUZZ_EVERY := 10
check-fuzz: FUZZ_LENGTH = -seed=1 -runs=1000
check-fuzz: FUZZ_FORGET = $(BUILD)/$@/corpus

FUZZ_CFLAGS = $(FUZZ_LEVEL) -gline-tables-only -DARENA_CHUNK_SIZE=0 -fno-sanitize-recover=all \
	-fsanitize=address,undefined,fuzzer-no-link

.PHONY: fuzz check-fuzz
fuzz check-fuzz: $(BUILD)/uirc
	@rm -rf $(BUILD)/$@/seeds $(FUZZ_FORGET)
	@$(MAKE) -s -j$(CORES) BUILD=$(BUILD)/$@ CFLAGS='$(FUZZ_CFLAGS)' $(FUZZ:%=fuzzing-%) \
		FUZZ_SEEDS='$< $(FUZZ_EVERY)' FUZZ_LENGTH='$(FUZZ_LENGTH)'

# GLib's own allocator would hide leaks.
fuzzing-%: $(BUILD)/fuzz-%
	mkdir -p $(BUILD)/corpus/$*
	bash tests/toolkit/fuzz/seeds.sh $* $(BUILD)/seeds/$* $(FUZZ_SEEDS)
	G_SLICE=always-malloc $< $(FUZZ_LENGTH) -max_len=4096 -timeout=30 -malloc_limit_mb=128 \
		-entropic_scale_per_exec_time=1 -close_fd_mask=3 -artifact_prefix=$(BUILD)/$*- \
		$(FUZZ_FLAGS) $(BUILD)/corpus/$* $(BUILD)/seeds/$* 2>$(BUILD)/$*.log || \
		{ grep -av '^#' $(BUILD)/$*.log | tail -n 100; exit 1; }
	echo "fuzz $*: no fault. $$(tail -n 1 $(BUILD)/$*.log)"
