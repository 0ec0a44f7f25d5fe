// Setting up a jam.
#include "jam.h"

const Node *jam_load_key(const Jam *jam, const Statement *load) {
    Editor *editor = jam->editor;
    const Node *parts[] = {array_key(editor->graph, load->from.array), load->from.offset,
                           editor_int(editor, load->count),
                           editor_int(editor, shape_size(load->variable->type.shape))};
    return graph_add(editor->graph, &(Node){OP_STACK, COUNT_OF(parts), .sources = parts});
}

void jam_blocks(Editor *editor, const Block *blocks, int count, Block *out) {
    Block all = {0};
    Strand *strands = NEW(editor->arena, Strand, count);
    Copy *copies = NEW(editor->arena, Copy, count);
    for (int i = 0; i < count; i++) {
        editor_emit_all(editor, &all, blocks[i]);
        copies[i] = copy_new(editor);
        strands[i] = (Strand){blocks[i], &copies[i]};
    }
    jam_strands(&(Jam){editor, count, survey_of(editor->graph, all)}, strands, out);
}
