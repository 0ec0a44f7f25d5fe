# `make model` downloads GPT-2 into build/models/gpt2. With MODEL=distilgpt2 it is the smaller one.

MODEL ?= gpt2

.PHONY: model
model:
	@sh grader/generate/download.sh $(MODEL) $(BUILD)/models/$(MODEL)
