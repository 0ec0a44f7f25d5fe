# Completion for uirlab and uirc in bash. The words come from --help, so they are never out of date.

_uirlab_options() { "$@" --help 2>/dev/null | grep -oE -- '(^| )--[a-z][a-z-]*'; }
_uirlab_names() { "$@" --help 2>/dev/null | sed -nE 's/^  ([a-z]+) .*/\1/p'; }

_uirlab_offer() { mapfile -t COMPREPLY < <(compgen -W "$1" -- "${COMP_WORDS[COMP_CWORD]}"); }

_uirlab() {
    local command=("$1") depth=1
    case ${COMP_WORDS[1]} in course | export) depth=2 ;; esac
    command+=("${COMP_WORDS[@]:1:COMP_CWORD > depth ? depth : COMP_CWORD - 1}")
    if [[ ${COMP_WORDS[COMP_CWORD]} == -* ]]; then
        _uirlab_offer "$(_uirlab_options "${command[@]}")"
    elif ((COMP_CWORD <= depth)); then
        _uirlab_offer "$(_uirlab_names "${command[@]}")"
    fi
}

_uirc() {
    local help
    help=$("$1" --help)
    if [[ ${COMP_WORDS[COMP_CWORD]} == -* ]]; then
        _uirlab_offer "$(grep -oE -- '--[a-z]+' <<<"$help")"
    elif ((COMP_CWORD == 1)); then
        _uirlab_offer "$(sed -nE 's/^  uirc ([a-z]+) .*/\1/p' <<<"$help")"
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == show ]]; then
        _uirlab_offer "$(sed -nE '/^Stages/,/^$/ { s/^  ([a-zO0-9-]+) .*/\1/p; s/^and .*: //p; }' <<<"$help")"
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == model ]]; then
        _uirlab_offer "$("$1" model 2>&1 | sed -nE 's/^  ([a-z0-9-]+) .*/\1/p')"
    fi
}

# With no word to offer, bash goes on to file names.
complete -o default -F _uirlab uirlab
complete -o default -F _uirc uirc
