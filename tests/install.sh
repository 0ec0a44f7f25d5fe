#!/usr/bin/env bash
# Installs from the tarball, deletes the source, and uses the result as an ordinary user would.
set -euo pipefail

top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT
chmod 755 "$top"
prefix="$top/my prefix"
fail() { echo "install: $1" >&2; exit 1; }

tar -xzf "$1" -C "$top"
mv "$top"/uirlab-* "$top/source"
(umask 077 && env -u MAKEFLAGS make -s -C "$top/source" install PREFIX="$prefix" CFLAGS=-O0 >/dev/null)
mv "$top/source" "$top/gone"
chmod 700 "$top/gone"

mkdir -m 777 "$top/home"
user=(env)
[ "$(id -u)" -ne 0 ] || user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
as_user() { (cd "$top/home" && "${user[@]}" env -i HOME="$top/home" PATH="$prefix/bin:$PATH" "$@"); }

as_user uirlab new mine --week 2 >/dev/null
report=$(as_user uirlab grade mine -k float_literal) && fail "a starter passed"
grep -q todo <<<"$report" || fail "a starter's report does not say todo: $report"
as_user uirlab grade --week 2 --compiler "$prefix/bin/uirc" -k fuse >/dev/null || fail "the reference failed"

commands=$(as_user uirlab --help | sed -nE 's/^  ([a-z]+) .*/\1/p')
for command in $commands; do
    grep -q Usage <<<"$(as_user uirlab "$command" --help)" || fail "uirlab $command has no help"
done

# shellcheck disable=SC2016
offers() {
    as_user bash -c 'source "$1"; shift; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        "_$1" "$1"; echo "${COMPREPLY[*]}"' - "$prefix/share/bash-completion/completions/$1" "$@"
}
[ "$(offers uirlab gra)" = grade ] || fail "no completion of a command"
[ "$(offers uirlab grade . --jun)" = --junit ] || fail "no completion of an option"
[ "$(offers uirlab export grades)" = gradescope ] || fail "no completion of a format"
[ "$(offers uirlab course lessons --sam)" = --samples ] || fail "no completion of a tool's option"
[ "$(offers uirc show sched)" = schedule ] || fail "no completion of a stage"
[ "$(offers uirc model softm)" = softmax ] || fail "no completion of a model"

echo notes >"$prefix/lib/uirlab/mine.txt"
env -u MAKEFLAGS make -s -C "$top/gone" uninstall PREFIX="$prefix"
left=$(cd "$prefix" && find . ! -type d)
[ "$left" = ./lib/uirlab/mine.txt ] || fail "uninstall should leave the user's file alone, and left: $left"
echo "install: the installed course works for an ordinary user"
