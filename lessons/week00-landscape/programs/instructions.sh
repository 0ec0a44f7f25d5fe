#!/bin/sh
# Keeps only the function names and instructions of the assembly on its input.
sed -e 's/[[:space:]]*\/\/.*//' -e 's/[[:space:]]*#\{1,2\} .*//' -e 's/[[:space:]]*; .*//' |
    grep -v -e '^[[:space:]]*\.[a-z]' -e '^\.Lfunc' -e '^[[:space:]]*$' | expand
