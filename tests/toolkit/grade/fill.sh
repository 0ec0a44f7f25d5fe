#!/bin/sh
# A pretender that refuses what the reference refuses, and for any valid program renders a kernel
# which fills its outputs with one byte, or for a BYTE of `none` does nothing.
#
# usage: fill.sh UIRC BYTE render FILE

uirc=$1 byte=$2 file=$4
"$uirc" render "$file" > /dev/null || exit
"$uirc" oracle signature "$file" | tr '{' '\n' | awk -v byte="$byte" '
    /^"slot"/ {
        size = /"bool"/ ? 1 : 4
        split($0, around_shape, /[][]/)
        for (axis = split(around_shape[2], extents, ","); axis > 0; axis--) size *= extents[axis]
        name = "b" count++
        parameters = parameters (count > 1 ? ", " : "") "void *" name
        if (/"written":true/ && byte != "none") body = body " memset(" name ", " byte ", " size ");"
    }
    END { print "#include <string.h>\nvoid kernel(" (count ? parameters : "void") ") {" body " }" }'
