# The reference compiler: starter/ with solutions/ laid over it, and the oracle on top.

WEEKS := $(notdir $(sort $(wildcard starter/week*)))
SOLVED := $(wildcard $(WEEKS:%=solutions/%/*.c))
GIVEN := $(filter-out $(SOLVED:solutions/%=starter/%) %/main.c,$(wildcard $(WEEKS:%=starter/%/*.c)))
ORACLE := $(wildcard solutions/oracle/*.c)

# week01-graphs week02-runtime becomes week01_install,week02_install.
comma := ,
LAYERS := $(foreach week,$(WEEKS),$(firstword $(subst -, ,$(week)))_install)
UIRC_FLAGS := $(WEEKS:%=-Istarter/%) -DLAYERS=$(subst $() ,$(comma),$(LAYERS))

# A week whose given code uses a library names it, as pkg-config does, in a file `libraries`.
UIRC_PACKAGES := libcjson $(foreach file,$(wildcard starter/week*/libraries),$(shell cat $(file)))
UIRC_FLAGS += $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(UIRC_PACKAGES) 2>/dev/null))
UIRC_LIBRARIES := $(shell pkg-config --libs $(UIRC_PACKAGES) 2>/dev/null) -lm -ldl

COMPILER_OBJECTS := $(patsubst %.c,$(BUILD)/objects/%.o,$(GIVEN) $(SOLVED))
ORACLE_OBJECTS := $(ORACLE:%.c=$(BUILD)/objects/%.o)

# Folding and the oracle compute f32 results here, where a fused multiply-add would change bits.
$(COMPILER_OBJECTS) $(ORACLE_OBJECTS): $(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -ffp-contract=off $(UIRC_FLAGS) -c $< -o $@

# A new week's folder changes LAYERS.
$(BUILD)/objects/starter/week01-graphs/language.o: starter

$(BUILD)/uirc: $(COMPILER_OBJECTS) $(ORACLE_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(UIRC_LIBRARIES) -o $@

-include $(COMPILER_OBJECTS:.o=.d) $(ORACLE_OBJECTS:.o=.d)
