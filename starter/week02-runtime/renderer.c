// What every target's renderer shares: lines, names, and the walk over statements.
#include <string.h>

#include "render.h"

Renderer renderer_new(Arena *arena, const Dialect *dialect) {
    return (Renderer){.arena = arena,
                      .dialect = dialect,
                      .includes = text_new(arena),
                      .helpers = text_new(arena),
                      .code = text_new(arena)};
}

void renderer_line(Renderer *renderer, const char *format, ...) {
    for (int level = 0; level < renderer->indent; level++) {
        text_append(&renderer->code, slice_of("    "));
    }
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&renderer->code, format, arguments);
    va_end(arguments);
    text_append(&renderer->code, slice_of("\n"));
}

void renderer_include(Renderer *renderer, const char *header) {
    if (!strstr(renderer->includes.data, header)) {
        text_print(&renderer->includes, "#include <%s>\n", header);
    }
}

void renderer_helper(Renderer *renderer, const char *definition) {
    if (!strstr(renderer->helpers.data, definition)) {
        text_print(&renderer->helpers, "\n%s %s", renderer->dialect->helper_prefix, definition);
    }
}

const char *renderer_name(Renderer *renderer, const Node *node, char letter) {
    int number = renderer->name_counts[letter - 'a']++;
    const char *name = text_format(renderer->arena, "%c%d", letter, number);
    node_map_put(renderer->arena, &renderer->names, node, name);
    return name;
}

const char *renderer_operand(Renderer *renderer, const Node *node) {
    if (node_is_literal(node)) {
        return renderer->dialect->literal(renderer, node->type.dtype, node_value(node));
    }
    const char *name = node_map_get(&renderer->names, node);
    if (!name) {
        fail("the renderer used a value before renderer_name gave it a name");
    }
    return name;
}

const char *renderer_expression(Renderer *renderer, const Node *node) {
    RenderExpression *render = renderer->dialect->expressions[node->op];
    if (!render) {
        fail("this target cannot render op number %d", node->op);
    }
    const char **operands = NEW(renderer->arena, const char *, node->source_count);
    for (int i = 0; i < node->source_count; i++) {
        operands[i] = renderer_operand(renderer, node->sources[i]);
    }
    return render(renderer, node, operands);
}

const char *renderer_element(Renderer *renderer, Address address) {
    const char *offset = renderer_operand(renderer, address.offset);
    return text_format(renderer->arena, "%s[%s]", address.array->name, offset);
}

void renderer_block(Renderer *renderer, Block block) {
    renderer->indent++;
    for (int i = 0; i < block.count; i++) {
        RenderStatement *render = renderer->dialect->statements[block.items[i].kind];
        if (!render) {
            fail("this target cannot render statement kind %d", block.items[i].kind);
        }
        render(renderer, &block.items[i]);
    }
    renderer->indent--;
}
