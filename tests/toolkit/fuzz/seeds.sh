#!/bin/bash
# Usage: seeds.sh TARGET FOLDER UIRC EVERY. Writes the inputs that a fuzzer starts from: the course's
# own files where it has some (of its programs, one in EVERY), and a small example of each other
# format.
set -euo pipefail
target=$1 folder=$2 uirc=$3 every=$4 count=0
mkdir -p "$folder"

# seed TEXT..., in which printf's escapes count
seed() { printf %b "$@" >"$folder/$((++count))"; }

one_in() { sort | awk -v every="$1" 'NR % every == 0'; }

# The first byte is the week less 1, plus 10 for CUDA, 20 for WGSL or 30 for a plan.
uir_seeds() {
    for file in $(find tests/week* lessons -name '*.uir' -size -3000c | one_in "$every"); do
        [[ $file =~ week([0-9]+) ]]
        week=$((10#${BASH_REMATCH[1]})) text=$(tr -d '\0' <"$file")
        first=$((week == 0 ? 0 : week == 8 || week == 9 ? week + 9 + count % 2 * 10 : week - 1))
        ((week < 4 || count % 4)) || first=$((9 + count % 3 * 10))
        printf -v byte '\\0%o' $first
        seed "$byte" "${text#\#*$'\n'}"
    done
    for file in lessons/week08*/programs/*.wgsl; do seed '\036' "$(<"$file")"; done
    seed '\036' '0 3e99999a\n0 7FC00000\r\n'
}

output_seeds() {
    for file in $(find tests/week0[89]*/gpu -name '*.uir' | one_in 12); do
        seed u "$("$uirc" render --target cuda "$file" 2>&1)"
        seed w "$("$uirc" render --target wgsl "$file" 2>&1)"
    done
    for file in lessons/*/programs/*.cu; do seed u "$(<"$file")"; done
    for file in $(grep -rlE '^# ?(#|[a-z_]+:)|url=' tests/week*/ --include='*.uir' | one_in 25); do
        seed "t$((count % 2))" "$(<"$file")"
    done
    seed 't1\xef\xbb\xbf# code: 9\r\n%a = buffer 4 url=../run/data/four.i32 # b\r\n## c'
    seed c "$("$uirc" model matmul 8 8 8 | "$uirc" render /dev/stdin)"
    seed 'c/* a */ // b\n#include <math.h>\n#pragma omp parallel\n_Pragma("x") a\\\nb'
    seed 'x\033[1;31merror\033[0m: \xc3\xa9\r\n\n\t$a '"'b'" "$(seq 20)"
    seed 'f0 3e99999a\r\n\n0 FFC00001\n12 00000001\n'
    seed 'v2FILE:3:6: rejected: add takes 2 sources\n'
    seed 'v1FILE: mismatch: why\nFILE:9: overbudget: why\n'
    seed 'v4todo: exercise 1.4 (parse_list in parser.c) is not written yet\n'
    seed 'b0REJECTED FILE\r\n'
    seed 'b3MATCH FILE\nOVERBUDGET FILE\n'
    seed 'n0key.o: kernel T 0 2a\nkey.o: memcpy U\nkey.o: __kmpc_x U\nkey.o: puts U\nkey.o: a b 0 40'
    seed 'n1kernel.c:3:1: warning: a\nkernel.c:4:2: error: b\n  c\n  ^\n1 error generated.\n'
    seed 'l0site 1a2b 1 2 3 4 5 6 7\nspan 9\nseconds 0.5\nkernel.cu:1\nadapter: llvmpipe\n'
    seed 'l1finding a race\nat 1a2b a store\nline 1 a launch\nnote more\nkernel.cu:1\n'
    seed 'l4unavailable: no adapter\n'
}

class_seeds() {
    policy=$(sed -n '/^```json/,/^```$/{/```/!p;/^```$/q}' docs/policy.md)
    canvas='doejane_101_9001_Makefile\tall:\ndoejane_101_9002_main-1.py\ta\r\n'
    canvas+='roejo_LATE_102_9003_compile\nanon_a1B_9004_work.zip\npoeal_103_text.html\n'
    moodle='Jane Doe_101_assignsubmission_file_/a/Makefile\n'
    moodle+='Jo Roe_102_assignsubmission_onlinetext/a.html\n'
    plain='all/101/Makefile\nall/101/a.o\t\177ELF\0\nall/jo.git/compile\nall/__MACOSX/._a\n'
    plain+='all/103/a/Makefile\nall/103/b/compile\n@all/104/link\nall/105/../a\nall/106.tar.gz\n'
    gradebook='Student,ID,SIS Login ID,Section,Week 3 (77),Week 30 (78)\n    Points Possible,,,,'
    gradebook+='"1,000.00",5\n"Doe, Jane",101,jane@example.org,A,,\n"=Roe, Jo",102,jo,A,7.5,\n'
    worksheet='\xef\xbb\xbfIdentifier;Full name;Status;Grade;Maximum grade;A;B;C\r\n'
    worksheet+='Participant 101;Jane Doe;1 day late;;10,00;;;\r\nParticipant 102;Jo;;7,5;10,00;;;\r\n'
    list='A title\n\nid\tFirst name\tSurname\tGitHub\n0101\tJane\tDoe\tjane\n102\tJo\tRoe\tjo\n'
    times='id,time\n101,2027-02-07 10:00\nParticipant 102,"Feb 4, 2027, 1:00 AM"\n103,-\n'
    for pair in "$canvas\f$gradebook" "$moodle\f$worksheet" "$plain\f$list"; do
        seed n "${pair%\\f*}"
        seed r "${pair#*\\f}"
        seed c "$policy\f$times\f$pair"
        seed c '{"format":1,"late":{"flat_percent":5},"submissions":{"jo.git":"102"}}' "\f\f$pair"
    done
    seed 'n101.tar\t+a/Makefile:all;a/b.c\n102/a.tar\t+compile\n102/b.tar\t+c.tar:+d.tar:+compile\n'
    seed 'rKennung,Name,Status,Bewertung,Bestwertung,A,B,C\nTeilnehmer/in101,Jane,,,"10,00",,,\n'
    seed p "$policy"
    seed 'p{"format":1,"seed":"a phrase","lms":{"column":"Week 3","points":7.5},"missing":"zero",' \
        '"last_borrowable_week":2,"limits":{"memory_mib":64,"submission_files":9},' \
        '"submissions":{"a":null},"student_tests":{"most":3,"goal":50,"bugs":["a"],"known":["b"]}}'
    seed 'aC:\\a/./e\xcc\x81//../b'
    for path in ../a /a ./../a '..\\a'; do seed a "$path"; done
    for moment in 2027-02-03T23:59:30.5+05:30 '3.2.2027 23:59 UTC' '2/13/2027 12:05 a.m.' \
        'Wed, Feb 3, 2027 at 11:59 PM' '3 February 2027, 23:59 -0500' 1801699140; do
        seed d "$moment"
    done
}

# tensors NAME:SHAPE..., whose numbers are all the bytes "0000"
tensors() {
    local end=0 start shape
    for tensor; do
        start=$end shape=${tensor#*:}
        end=$((end + 4 * ${shape//,/*}))
        printf '"%s":{"dtype":"F32","shape":[%s],"data_offsets":[%d,%d]},' "${tensor%:*}" \
            "$shape" $start $end
    done
    printf '"__metadata__":{"uirlab_checkpoint":"1","settings":"--width 8","text":"text",'
    printf '"sha256":"%s"}}\f%0*d' "$(printf %0*d $end 0 | sha256sum | cut -c -64)" $end 0
}

model_seeds() {
    seed 'r\x36\0\0\0\0\0\0\0{"a":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}}0000'
    seed 'rversion https://example.org/lfs\n'
    seed 's{' "$(tensors a:2,3 b:0 c:1)"
    seed 's{"a":{"dtype":"F16","shape":[2],"data_offsets":[0,4]},' \
        '"b":{"dtype":"BF16","shape":[1],"data_offsets":[4,6]}}\f\0\x7c\x01\0ab'
    seed 'k{' "$(tensors losses:3 slot.0:0)"
    seed 'w{"model_type":"gpt2","architectures":["GPT2Model"],"n_layer":1,"n_head":1,"n_embd":2,' \
        '"n_inner":4,"n_positions":3,"vocab_size":3,"eos_token_id":2,"layer_norm_epsilon":1e-5,' \
        '"activation_function":"gelu_new","scale_attn_weights":true}\f{' \
        "$(tensors {transformer.wte,wpe}.weight:3,2 {ln_f,h.0.ln_1,h.0.ln_2}.{weight,bias}:2 \
            h.0.attn.c_{attn.{weight:2\,6,bias:6},proj.{weight:2\,2,bias:2}} \
            h.0.mlp.c_{fc.{weight:2\,4,bias:4},proj.{weight:4\,2,bias:2}})"
    vocabulary='{BYTES,"Ġt":256,"he":257,"Ġthe":258,"Ã©":259,"<|endoftext|>":260}'
    text="In the café, he'll pay 12½  \n\tto the 字<|endoftext|> the"
    seed v "$vocabulary" '\f#version: 0.2\nĠ t\nh e\r\nĠt he\nÃ ©\n\f' "$text"
    seed 't{"pre_tokenizer":{"type":"ByteLevel","add_prefix_space":false},"normalizer":null,' \
        '"added_tokens":[{"id":260,"content":"<|endoftext|>"},{"id":261,"content":"字"}],' \
        '"model":{"vocab":' "$vocabulary" ',"merges":["Ġ t",["h","e"],"Ġt he","Ã ©"]}}\f' "$text"
    examples='\0\0\x08\x03\0\0\0\x02\0\0\0\x01\0\0\0\x02abcd\f\0\0\x08\x01\0\0\0\x02\x09\0\f'
    seed i "$examples$examples"
    seed 'c\xef\xbb\xbf' "$text\r\n\r"
}

"${target}_seeds"
