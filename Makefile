# Builds uirlab, the tool of students and instructors, and uirc, the reference compiler.

BUILD ?= build
ifeq ($(origin CC),default)
CC := clang
endif
CFLAGS ?= -O2 -g
VERSION := 0.1.0
STANDARD := -std=c11 -D_XOPEN_SOURCE=700
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
COMPILE = $(CC) $(STANDARD) $(WARNINGS) -DVERSION='"$(VERSION)"' $(CPPFLAGS) $(CFLAGS) -MMD -MP

.PHONY: all
all: $(BUILD)/uirc $(BUILD)/uirlab

-include solutions/solutions.mk grader/grader.mk tests/toolkit/toolkit.mk
