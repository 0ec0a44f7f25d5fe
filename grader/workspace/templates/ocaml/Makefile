# Builds ./compile from every .ml and .mli file here or in a subfolder, except in tests/.

SOURCES := $(sort $(shell find . -name '.?*' -prune -o -path ./build -prune -o -path ./_build -prune \
	-o -path ./tests -prune -o \( -name '*.ml' -o -name '*.mli' \) -print))

# The sources are copied to a fresh folder, so nothing stale is ever linked. The module Workspace
# says which week you have reached.
compile: $(SOURCES) Makefile .uirlab/week build/sources.txt
	@rm -rf build/ocaml && mkdir build/ocaml && cp $(SOURCES) build/ocaml
	@echo "let week = $$(cat .uirlab/week)" > build/ocaml/workspace.ml
	cd build/ocaml && ocamlopt -g -I +unix unix.cmxa $$(ocamldep -sort *.ml*) -o ../../$@

# This changes when a file is added or removed.
build/sources.txt: always
	@mkdir -p build
	@echo $(SOURCES) | cmp -s - $@ || echo $(SOURCES) > $@

.PHONY: always clean
clean:
	rm -rf build compile
