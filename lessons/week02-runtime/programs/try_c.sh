# Builds one C file with clang, runs it, and cleans up: sh try_c.sh FILE [FLAG...]
set -e
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
clang "$@" -o "$folder/program"
"$folder/program"
