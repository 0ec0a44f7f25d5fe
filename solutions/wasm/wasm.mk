# The reference as WebAssembly, for WASI. `make wasm` builds $(WASM)/uirc.wasm.
#
# include/ declares what WASI lacks: processes, libraries, and a little of GLib and cJSON.
# The module imports those from "host". In a browser they may all fail; host/ has the real ones.
#
# WASM_WEEK=N leaves out the layers after week N. For another module with an entry point of its own,
# make it depend on $(WASM_LIBRARY) and on objects under $(WASM)/, and link it with $(WASM_LINK).

WASM ?= $(BUILD)/wasm
WASM_CC ?= clang
WASM_WEEK ?= $(words $(WEEKS))
WASM_TARGET := --target=wasm32-wasi -mbulk-memory -msign-ext -mnontrapping-fptoint -ftls-model=local-exec
WASM_INCLUDES := $(WEEKS:%=-Istarter/%) -Isolutions/oracle -isystem solutions/wasm/include \
	-include solutions/wasm/include/posix.h
WASM_COMPILE = $(WASM_CC) $(WASM_TARGET) $(STANDARD) $(WARNINGS) -Werror=implicit-function-declaration \
	-Os -ffp-contract=off -DVERSION='"$(VERSION)"' $(WASM_INCLUDES) -MD -MP

# With the stack first, overflowing it is a trap, and not a write over the data.
WASM_LINK = $(WASM_CC) $(WASM_TARGET) -Wl,--strip-all,--stack-first,-z,stack-size=8388608 \
	-Wl,--export=malloc,--max-memory=4294901760

WASM_LAYERED := starter/week01-graphs/language.c
WASM_SOURCES := $(filter-out $(WASM_LAYERED) %/main.c %/wgpu_api.c,$(GIVEN) $(SOLVED) $(ORACLE)) \
	$(wildcard solutions/wasm/*.c)
WASM_LIBRARY := $(WASM_SOURCES:%.c=$(WASM)/%.o) $(WASM)/language-$(WASM_WEEK).o

$(WASM)/%.o: %.c solutions/wasm/wasm.mk
	@mkdir -p $(@D)
	$(WASM_COMPILE) -c $< -o $@

$(WASM)/language-$(WASM_WEEK).o: $(WASM_LAYERED) solutions/wasm/wasm.mk
	@mkdir -p $(@D)
	$(WASM_COMPILE) -DLAYERS=$(subst $() ,$(comma),$(wordlist 1,$(WASM_WEEK),$(LAYERS))) -c $< -o $@

$(WASM)/uirc-$(WASM_WEEK).wasm: $(WASM)/solutions/oracle/main.o $(WASM_LIBRARY)
	$(WASM_LINK) $^ -o $@

.PHONY: wasm
wasm: $(WASM)/uirc-$(WASM_WEEK).wasm
	@cp $< $(WASM)/uirc.wasm

# The module as C again, with wasm2c's runtime and our host: the reference/ folder of a handout.
WASM2C_RUNTIME ?= /usr/src/wasm2c
WASM_AS_C := $(WASM)/week$(WASM_WEEK)
$(WASM_AS_C)/uirc.c: $(WASM)/uirc-$(WASM_WEEK).wasm $(wildcard solutions/wasm/host/*)
	@rm -rf $(@D) && mkdir -p $(@D)
	cp $(addprefix $(WASM2C_RUNTIME)/,wasm-rt.h wasm-rt-impl.h wasm-rt-impl.c) $(@D)
	cp solutions/wasm/host/* $(@D)
	wasm2c --no-debug-names --module-name uirc $< -o $@

.PHONY: wasm-as-c setup-handout check-handout
wasm-as-c: $(WASM_AS_C)/uirc.c

setup-handout:
	@sh grader/setup.sh --handout

check-handout: $(BUILD)/uirlab $(BUILD)/uirc
	tests/toolkit/handout.sh $(BUILD)

$(BUILD)/tidy/solutions/wasm/%.ok: TIDY_FLAGS = $(WASM_TARGET) $(WASM_INCLUDES)
$(BUILD)/tidy/solutions/wasm/host/%.ok: TIDY_FLAGS = $(GRADER_FLAGS) -isystem $(WASM_AS_C)
$(patsubst %.c,$(BUILD)/tidy/%.ok,$(wildcard solutions/wasm/host/*.c)): | $(WASM_AS_C)/uirc.c

-include $(shell find $(WASM) -name '*.d' 2>/dev/null)
