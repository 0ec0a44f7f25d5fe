# Builds uirlab, the tool of students and instructors, and uirc, the reference compiler.
#
#   make setup       install what is missing
#   make setup-gpu   install what WebGPU needs, from week 8
#   make             build both into build/
#   make install     copy both, and the course, to PREFIX (default ~/.local); also uninstall, dist
#   make demo        grade the reference, then a compiler with a planted bug
#   make test        the toolkit's tests, the exercise tests, and the course's quick checks
#   make check-all   the slow checks as well
#   make fuzz        fuzz the parsers, for ten minutes each
#   make bench       time uirc beside NumPy, PyTorch, JAX and others, which it installs
#   make bench-commands   time every command, on usual inputs and on tenfold ones
#   make site        the lessons and the manual as web pages, after `make setup-site`
#   make lint        clang-format, clang-tidy, -Werror with gcc and clang, ruff and mypy

include grader/flags.mk

ifneq ($(filter setup,$(MAKECMDGOALS)),)

# The other goals get a make of their own, which sees the libraries that setup has just installed.
AFTER_SETUP := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: setup $(AFTER_SETUP)
setup:
	@sh grader/setup.sh
$(AFTER_SETUP): setup
	@$(MAKE) $@

else

.PHONY: all quietly demo test check-all setup-gpu clean
all: $(BUILD)/uirc $(BUILD)/uirlab

include solutions/solutions.mk grader/grader.mk tests/toolkit/toolkit.mk
include solutions/wasm/wasm.mk tests/toolkit/fuzz/fuzz.mk
# An autograder's copy of the course has no docs.
-include docs/site/site.mk
include tests/exercises.mk tests/course.mk tests/class.mk tests/lint.mk tests/bench/bench.mk

quietly:
	@echo "Building uirlab and uirc in $(BUILD)/"
	@$(MAKE) -s -j$(CORES) all

# The second grade must find the bug, which is exit code 1.
DEMO_BUG := fused_multiply_add
demo: quietly
	@printf '\n== The reference compiler, on week 3\n\n'
	@$(BUILD)/uirlab grade --week 3 --compiler $(BUILD)/uirc
	@printf '\n== The same compiler with a planted bug: $(DEMO_BUG)\n\n'
	@$(BUILD)/uirlab course plant 2 $(DEMO_BUG) $(BUILD)/demo
	@$(BUILD)/uirlab grade --week 2 --compiler $(BUILD)/demo/compile -k fuse; test $$? -eq 1

test: quietly
	@$(MAKE) -s -j$(CORES) $(TOOLKIT_PROGRAMS)
	@$(MAKE) -s test-exercises test-toolkit check-exact check-course

check-all: test
	@$(MAKE) -s check-class check-exact-all check-cuda check-fuzz check-commands
	@$(MAKE) -s check-handout check-install check-site check-platforms check-course-all

setup-gpu:
	@sh grader/setup.sh --gpu

clean:
	rm -rf $(BUILD)

endif
