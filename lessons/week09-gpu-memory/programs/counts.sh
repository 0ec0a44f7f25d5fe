#!/bin/sh
# Prints some of the counts for a program: sh counts.sh 'NAME|NAME' FILE.uir [OPTION...]
names=$1
shift
uirlab gpu "$@" 2>/dev/null | grep -E "^($names) "
