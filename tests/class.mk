# The slow checks of `uirlab class`: on Slurm, and on a made-up class with the real week 1. That one
# is just large enough to have one student of each kind.

.PHONY: check-class
check-class: all
	@tests/toolkit/class/slurm.sh $(BUILD)
	@rm -rf $(BUILD)/made-up-class
	@python3 -B tests/bench/class/right.py $(BUILD)/made-up-class $(BUILD) 27
