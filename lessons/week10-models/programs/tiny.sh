# Runs `uirlab generate` on the tiny model, which is made afresh in a temporary folder.
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
uirlab generate --make-tiny "$folder/tiny"
UIRLAB_CACHE=$folder uirlab generate --reference --model "$folder/tiny" "$@"
