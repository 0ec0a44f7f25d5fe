# The reference compiler: starter/ with solutions/ laid over it, and the oracle on top.

WEEKS := $(notdir $(sort $(wildcard starter/week*)))
SOLVED := $(wildcard $(WEEKS:%=solutions/%/*.c))
GIVEN := $(filter-out $(SOLVED:solutions/%=starter/%) %/main.c,$(wildcard $(WEEKS:%=starter/%/*.c)))
ORACLE := $(wildcard solutions/oracle/*.c)

# week01-graphs week02-runtime becomes week01_install,week02_install.
comma := ,
LAYERS := $(foreach week,$(WEEKS),$(firstword $(subst -, ,$(week)))_install)
UIRC_FLAGS := $(WEEKS:%=-Istarter/%) -DLAYERS=$(subst $() ,$(comma),$(LAYERS))

COMPILER_OBJECTS := $(patsubst %.c,$(BUILD)/objects/%.o,$(GIVEN) $(SOLVED))
ORACLE_OBJECTS := $(ORACLE:%.c=$(BUILD)/objects/%.o)

# Folding and the oracle compute f32 results here, where a fused multiply-add would change bits.
$(COMPILER_OBJECTS) $(ORACLE_OBJECTS): $(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -ffp-contract=off $(UIRC_FLAGS) -c $< -o $@

$(ORACLE_OBJECTS): UIRC_FLAGS += $(patsubst -I%,-isystem %,$(shell pkg-config --cflags libcjson))

# A new week's folder changes LAYERS.
$(BUILD)/objects/starter/week01-graphs/language.o: starter

$(BUILD)/uirc: $(COMPILER_OBJECTS) $(ORACLE_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs libcjson) -lm -o $@

-include $(COMPILER_OBJECTS:.o=.d) $(ORACLE_OBJECTS:.o=.d)
