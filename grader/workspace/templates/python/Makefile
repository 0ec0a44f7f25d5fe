# Makes ./compile, which runs main.py. Python needs no build, so an edit takes effect at once.

compile: Makefile
	printf '#!/usr/bin/env python3\nimport sys\nfrom main import main\nsys.exit(main(sys.argv[1:]))\n' > $@
	chmod +x $@

.PHONY: clean
clean:
	rm -rf compile __pycache__
