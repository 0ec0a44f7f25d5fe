# Builds uirlab, the tool of students and instructors, and uirc, the reference compiler.
#
#   make setup       install what is missing
#   make             build both into build/
#   make demo        grade the reference, then a compiler with a planted bug
#   make test        the toolkit's tests, the exercise tests, and the course's quick checks
#   make check-all   the slow checks as well
#   make lint        clang-format, clang-tidy, and -Werror with gcc and clang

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

-include solutions/solutions.mk grader/grader.mk tests/toolkit/toolkit.mk tests/exercises.mk tests/course.mk
