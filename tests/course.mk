# The course's checks of itself. docs/maintaining.md says what they cover.

.PHONY: check-course check-course-all
check-course: $(BUILD)/uirlab $(BUILD)/uirc
	$< course check

check-course-all: $(BUILD)/uirlab $(BUILD)/uirc
	$< course lessons --check
	python3 docs/pictures/report.py $(BUILD) --check
	$< course check --slow
