#!/bin/sh
# Downloads one of the models in models.txt, and checks it: download.sh NAME FOLDER.
# A file gets its name only once its hash is right, and one that is right is not fetched again.
set -eu

wanted=$1 folder=$2
list=$(dirname "$0")/models.txt
hub=${HF_ENDPOINT:-https://huggingface.co}

fail() {
    echo "make model: $1" >&2
    exit 1
}

is_right() {
    [ -f "$1" ] && [ "$(sha256sum <"$1")" = "$2  -" ]
}

names=$(awk '!/^#/ && !seen[$1]++ { print $1 }' "$list")
echo "$names" | grep -qxF -- "$wanted" || fail "MODEL must be one of: $(echo "$names" | xargs)"
command -v curl >/dev/null || fail "it needs curl: sudo apt-get install curl"
mkdir -p "$folder"

while read -r name repository commit file hash; do
    path=$folder/$file
    if [ "$name" != "$wanted" ] || is_right "$path" "$hash"; then
        continue
    fi
    echo "Downloading $file of $repository"
    curl --fail --location --progress-bar --retry 3 --output "$path.part" \
        "$hub/$repository/resolve/$commit/$file" </dev/null || fail "could not download $file"
    if ! is_right "$path.part" "$hash"; then
        rm -f "$path.part"
        fail "$file did not arrive with the SHA-256 in $list"
    fi
    mv "$path.part" "$path"
done <"$list"

echo "Checked. Try: uirlab generate --model $folder 'The best way to learn is'"
