// The statements of C's dialect with vectors: moving vectors, private arrays, and threads.
#include <inttypes.h>
#include <string.h>

#include "counts.h"
#include "render_vectors.h"
#include "survey.h"
#include "week07.h"

enum { MOST_UNROLLED = 128 }; // statements, once clang has unrolled a loop

static bool is_whole(const Node *vector, int64_t count) {
    return count == c_vector_lanes(vector) && vector->type.dtype != DTYPE_BOOL;
}

// The vector at `address`, through a type that may be unaligned and may alias its elements.
static const char *vector_at(Renderer *renderer, const Node *vector, Address address) {
    if (address.array->is_vector) {
        return address.array->name;
    }
    const char *type = c_vector_type(renderer, vector);
    const char *loose = text_format(renderer->arena, "%s_anywhere", type);
    if (!strstr(renderer->includes.data, loose)) {
        text_print(&renderer->includes, "typedef %s %s __attribute__((aligned(4), may_alias));\n",
                   type, loose);
    }
    return text_format(renderer->arena, "*(%s *)&%s", loose, renderer_element(renderer, address));
}

// AVX-512 moves part of a vector in one instruction, given a bit for each lane.
static const char *masked_or(Renderer *renderer, const Node *vector, const char *masked,
                             const char *plain) {
    if (c_vector_lanes(vector) < 16 || vector->type.dtype == DTYPE_BOOL) {
        return text_format(renderer->arena, "    %s;\n", plain);
    }
    return text_format(renderer->arena, "#ifdef __AVX512F__\n    %s;\n#else\n    %s;\n#endif\n",
                       masked, plain);
}

static const char *load_helper(Renderer *renderer, const Node *vector, int count) {
    Arena *arena = renderer->arena;
    const char *type = c_vector_type(renderer, vector), *element = c_type(vector->type.dtype);
    const char *name = text_format(arena, "load_%d_%s_%s", count, element, type);
    const char *masked = text_format(
        arena, "return (%s)__builtin_ia32_loadups512_mask((const void *)from, (f32x16){0}, %#x)",
        type, (1u << count) - 1);
    const char *plain = text_format(
        arena, "return %s",
        c_vector_of_lanes(renderer, vector, c_numbered(renderer, "from[", "]", count), count));
    renderer_helper(renderer, text_format(arena, "%s %s(const %s *from) {\n%s}\n", type, name,
                                          element, masked_or(renderer, vector, masked, plain)));
    return name;
}

static const char *store_helper(Renderer *renderer, const Node *vector, int count) {
    Arena *arena = renderer->arena;
    const char *type = c_vector_type(renderer, vector), *element = c_type(vector->type.dtype);
    const char *name = text_format(arena, "store_%d_%s_%s", count, element, type);
    const char *masked = text_format(
        arena, "__builtin_ia32_storeups512_mask((void *)to, (f32x16)x, %#x)", (1u << count) - 1);
    const char *plain =
        vector->type.dtype == DTYPE_BOOL
            ? text_format(arena, "for (int i = 0; i < %d; i++) to[i] = x[i]", count)
            : text_format(arena, "__builtin_memcpy(to, &x, %d * sizeof *to)", count);
    renderer_helper(renderer, text_format(arena, "void %s(%s *to, %s x) {\n%s}\n", name, element,
                                          type, masked_or(renderer, vector, masked, plain)));
    return name;
}

static void declare_vector(Renderer *renderer, const Node *vector, const char *value) {
    const char *type = c_vector_type(renderer, vector);
    renderer_line(renderer, "%s %s = %s;", type, renderer_name(renderer, vector, 'v'), value);
}

static void render_let(Renderer *renderer, const Statement *let) {
    if (type_is_scalar(let->value->type)) {
        renderer->dialect->scalar->statements[STATEMENT_LET](renderer, let);
    } else {
        declare_vector(renderer, let->value, renderer_expression(renderer, let->value));
    }
}

static void render_load(Renderer *renderer, const Statement *load) {
    const Node *vector = load->variable;
    if (type_is_scalar(vector->type)) {
        renderer->dialect->scalar->statements[STATEMENT_LOAD](renderer, load);
        return;
    }
    const char *value = load->from.array->is_vector || is_whole(vector, load->count)
                            ? vector_at(renderer, vector, load->from)
                            : text_format(renderer->arena, "%s(&%s)",
                                          load_helper(renderer, vector, (int)load->count),
                                          renderer_element(renderer, load->from));
    declare_vector(renderer, vector, value);
}

// gcc has no such builtin, and a plain store is as right.
static const char *stream_helper(Renderer *renderer, const Node *vector) {
    const char *type = c_vector_type(renderer, vector);
    renderer_helper(renderer,
                    text_format(renderer->arena,
                                "void stream_%s(%s *to, %s x) {\n"
                                "#ifdef __clang__\n    __builtin_nontemporal_store(x, (%s *)to);\n"
                                "#else\n    *(%s *)to = x;\n#endif\n}\n",
                                type, c_type(vector->type.dtype), type, type, type));
    return text_format(renderer->arena, "stream_%s", type);
}

static void render_barrier(Renderer *renderer, const Statement *barrier) {
    (void)barrier;
    renderer_line(renderer, "__atomic_thread_fence(__ATOMIC_SEQ_CST);");
}

static void render_store(Renderer *renderer, const Statement *store) {
    const Node *value = store->value;
    if (type_is_scalar(value->type)) {
        renderer->dialect->scalar->statements[STATEMENT_STORE](renderer, store);
    } else if (!store->is_streamed &&
               (store->to.array->is_vector || is_whole(value, store->count))) {
        renderer_line(renderer, "%s = %s;", vector_at(renderer, value, store->to),
                      renderer_operand(renderer, value));
    } else {
        const char *helper = store->is_streamed ? stream_helper(renderer, value)
                                                : store_helper(renderer, value, (int)store->count);
        renderer_line(renderer, "%s(&%s, %s);", helper, renderer_element(renderer, store->to),
                      renderer_operand(renderer, value));
    }
}

// The cleanup attribute frees it wherever the block ends.
static void declare_on_heap(Renderer *renderer, const Array *array) {
    const char *type = c_type(array->dtype), *allocation = c_allocation(renderer, array);
    renderer_helper(renderer,
                    text_format(renderer->arena,
                                "void free_%s(%s **array) {\n    free(*array);\n}\n", type, type));
    renderer_line(renderer, "%s *%s __attribute__((cleanup(free_%s))) = %s;", type, array->name,
                  type, allocation);
    renderer_line(renderer, "if (!%s) __builtin_trap();", array->name);
}

static void render_declare(Renderer *renderer, const Statement *declaration) {
    const Array *array = declaration->to.array;
    int64_t bytes = counts_bytes(array->dtype, array->count);
    if (array->is_vector) {
        Type type = {KIND_VALUE, array->dtype, .shape = {1, &(int32_t){(int32_t)array->count}}};
        renderer_line(renderer, "%s %s;", c_vector_type(renderer, &(Node){.type = type}),
                      array->name);
    } else if (!array->is_on_heap) {
        renderer_line(renderer, "%s%s %s[%" PRId64 "];", bytes > CACHE_LINE ? "_Alignas(64) " : "",
                      c_type(array->dtype), array->name, array->count);
    } else {
        declare_on_heap(renderer, array);
    }
}

static bool has_vector(Block block) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        if ((statement->value && !type_is_scalar(statement->value->type)) ||
            has_vector(statement->body)) {
            return true;
        }
    }
    return false;
}

static bool is_on_heap(const Statement *statement) {
    return statement->kind == STATEMENT_DECLARE && statement->to.array->is_on_heap;
}

static void add_buffers(Text *names, NodeMap *seen, Block block) {
    for (int i = 0; i < block.count; i++) {
        const Array *arrays[] = {block.items[i].from.array, block.items[i].to.array};
        for (int k = 0; k < COUNT_OF(arrays); k++) {
            if (arrays[k] && array_is_given(arrays[k]) && !node_map_get(seen, arrays[k]->key)) {
                text_print(names, "%s%s", seen->count > 0 ? ", " : "", arrays[k]->name);
                node_map_put(names->arena, seen, arrays[k]->key, arrays[k]);
            }
        }
        add_buffers(names, seen, block.items[i].body);
    }
}

// Each thread gets its own copy of the pointers. It would load a shared one after every store.
static const char *pointers_clause(Arena *arena, Block body) {
    Text names = text_new(arena);
    add_buffers(&names, &(NodeMap){0}, body);
    return names.length == 0 ? "" : text_format(arena, " firstprivate(%s)", names.data);
}

// `block` without the declarations of arrays on the heap, which go to `arrays`.
static Block without_heap(Arena *arena, Block block, Block *arrays) {
    Block rest = {0};
    for (int i = 0; i < block.count; i++) {
        Statement statement = block.items[i];
        statement.body = without_heap(arena, statement.body, arrays);
        Block *home = is_on_heap(&statement) ? arrays : &rest;
        PUSH(arena, home, statement);
    }
    return rest;
}

// Each thread asks the heap once, and not in every turn.
static void render_parallel(Renderer *renderer, Statement loop) {
    Block arrays = {0};
    loop.body = without_heap(renderer->arena, loop.body, &arrays);
    const char *pointers = pointers_clause(renderer->arena, loop.body);
    if (arrays.count == 0) {
        renderer_line(renderer, "#pragma omp parallel for schedule(static)%s", pointers);
        renderer->dialect->scalar->statements[STATEMENT_LOOP](renderer, &loop);
        return;
    }
    renderer_line(renderer, "#pragma omp parallel%s", pointers);
    renderer_line(renderer, "{");
    renderer_block(renderer, arrays);
    renderer->indent++;
    renderer_line(renderer, "#pragma omp for schedule(static) nowait");
    renderer->dialect->scalar->statements[STATEMENT_LOOP](renderer, &loop);
    renderer->indent--;
    renderer_line(renderer, "}");
}

static void render_loop(Renderer *renderer, const Statement *loop) {
    if (loop->axis == AXIS_PARALLEL) {
        render_parallel(renderer, *loop);
        return;
    }
    if (has_vector(loop->body) && (int64_t)loop_turns(loop) * loop->body.count > MOST_UNROLLED) {
        // It is as wide as it should be already, and clang would take long to make it wider.
        renderer_line(renderer, "#pragma GCC unroll 1");
    }
    renderer->dialect->scalar->statements[STATEMENT_LOOP](renderer, loop);
}

// In integers, because C has no pointers to outside an array.
static void render_prefetch(Renderer *renderer, const Statement *prefetch) {
    const char *array = prefetch->from.array->name;
    renderer_line(renderer,
                  "__builtin_prefetch((void *)((uintptr_t)%s + (uint32_t)%s * sizeof *%s));", array,
                  renderer_operand(renderer, prefetch->from.offset), array);
}

void c_add_vector_statements(Dialect *dialect) {
    dialect->statements[STATEMENT_BARRIER] = render_barrier;
    dialect->statements[STATEMENT_PREFETCH] = render_prefetch;
    dialect->statements[STATEMENT_LET] = render_let;
    dialect->statements[STATEMENT_LOAD] = render_load;
    dialect->statements[STATEMENT_STORE] = render_store;
    dialect->statements[STATEMENT_DECLARE] = render_declare;
    dialect->statements[STATEMENT_LOOP] = render_loop;
}
