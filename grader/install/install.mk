# `make install`, `make uninstall` and `make dist`.
#
# The course is data that uirlab reads, so all of it is installed, in lib/uirlab/, with the two
# programs in build/ below that, as in a checkout. bin/ gets links to them.

PREFIX ?= $(HOME)/.local
INSTALLED = $(DESTDIR)$(PREFIX)
COMPLETIONS := share/bash-completion/completions
DIST := uirlab-$(VERSION)

COURSE_FILES := README.md CHANGELOG.md Makefile .ci .clang-format .clang-tidy .devcontainer \
	.gitattributes .gitignore docs grader lessons solutions starter tests
PACK_COURSE := tar -c --exclude=__pycache__ $(COURSE_FILES)

.PHONY: install uninstall dist check-install
install: quietly
	@$(MAKE) -s uninstall
	@umask 022 && mkdir -p "$(INSTALLED)/lib/uirlab/build" "$(INSTALLED)/bin" "$(INSTALLED)/$(COMPLETIONS)"
	@$(PACK_COURSE) | tar -x --no-same-owner -C "$(INSTALLED)/lib/uirlab"
	@cp $(BUILD)/uirlab $(BUILD)/uirc "$(INSTALLED)/lib/uirlab/build"
	@chmod -R go+rX "$(INSTALLED)/lib/uirlab"
	@for name in uirlab uirc; do \
		ln -s ../lib/uirlab/build/$$name "$(INSTALLED)/bin/$$name" && \
		ln -s ../../../lib/uirlab/grader/install/completion.bash "$(INSTALLED)/$(COMPLETIONS)/$$name" \
		|| exit 1; done
	@echo "Installed uirlab and uirc in $(PREFIX)/bin. The lessons are in $(PREFIX)/lib/uirlab/lessons."

# Only what `install` made: the course's own entries, and links.
uninstall:
	@test ! "$(INSTALLED)/lib/uirlab" -ef . || { echo "This is the installed copy. Use a checkout." >&2; exit 1; }
	@for name in bin/uirlab bin/uirc $(COMPLETIONS)/uirlab $(COMPLETIONS)/uirc; do \
		if [ -L "$(INSTALLED)/$$name" ]; then rm "$(INSTALLED)/$$name"; fi; done
	@if [ -d "$(INSTALLED)/lib/uirlab" ]; then cd "$(INSTALLED)/lib" && \
		for entry in $(COURSE_FILES) build; do rm -rf "uirlab/$$entry"; done && \
		rmdir --ignore-fail-on-non-empty uirlab; fi

dist:
	@mkdir -p $(BUILD)
	$(PACK_COURSE) -z --sort=name --owner=0 --group=0 --transform='s,^,$(DIST)/,S' -f $(BUILD)/$(DIST).tar.gz

check-install: dist
	tests/install.sh $(BUILD)/$(DIST).tar.gz
