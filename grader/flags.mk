# How every C file is compiled, in the course and in a handout.

BUILD ?= build
ifeq ($(origin CC),default)
CC := clang
endif
CFLAGS ?= -O2 -g
VERSION := 0.1.0
STANDARD := -std=c11 -D_XOPEN_SOURCE=700
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
COMPILE = $(CC) $(STANDARD) $(WARNINGS) -DVERSION='"$(VERSION)"' $(CPPFLAGS) $(CFLAGS) -MMD -MP

CORES := $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory
