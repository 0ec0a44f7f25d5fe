// Holds kernels to the limit on workgroup memory, which wgpu 27 never checks.
//
// A size may be any constant expression, so the shader compiler works it out: a probe makes a
// kernel's variables the members of a struct, which must fit in a member of the limit's size.

#include "gpu/wgsl.h"

// Kernels that reach more code than this between them would never be compiled in time.
enum { MOST_WORKGROUP_BYTES = 16 << 10, MOST_BYTES_READ = 64 << 20 };

#define NAME "([\\w\\x80-\\xff]++)"

// The first three tables are by name, and point into the code.
typedef struct {
    GHashTable *variables;    // at the type of each var<workgroup>
    GHashTable *functions;    // at the parameters
    GHashTable *declarations; // at the keyword of each struct, alias and override
    GHashTable *wanted;       // the names of the declarations that the probes need a copy of
    GQueue uncopied;          // those of them that are yet to be written
    size_t bytes_read;
} Module;

static GHashTable *new_table(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

// From the NAME in each match to the place where the match ends.
static GHashTable *find_all(const char *code, const char *pattern) {
    GHashTable *places = new_table();
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int end;
        g_match_info_fetch_pos(match, 0, NULL, &end);
        g_hash_table_insert(places, g_match_info_fetch(match, 1), (char *)code + end);
    }
    return places;
}

static bool is_in_word(char character) {
    return g_ascii_isalnum(character) || character == '_' || (character & 0x80);
}

// A word, or else one character.
static char *take_token(Module *module, const char **code) {
    const char *start = (*code)++;
    while (is_in_word(*start) && is_in_word(**code)) {
        ++*code;
    }
    module->bytes_read += (size_t)(*code - start);
    return g_strndup(start, (size_t)(*code - start));
}

static char next_mark(const char *code) {
    return code[strspn(code, " \t\r\n")];
}

// The parameters and locals that are in scope at some point of a function.
typedef struct {
    GHashTable *names;
    GPtrArray *stack; // the same in order, with a NULL where each scope starts
    char *declared;   // in scope from the end of this statement
    bool is_declaring;
    bool is_in_head; // of the function or a `for`, whose scope has started before its brace
} Locals;

static void add_local(Locals *locals, char *name) {
    if (g_hash_table_contains(locals->names, name)) {
        g_free(name);
    } else {
        g_hash_table_add(locals->names, name);
        g_ptr_array_add(locals->stack, name);
    }
}

// Takes in a token, which `rest` follows. Returns whether it may name something outside.
static bool follow_scopes(Locals *locals, const char *token, const char *rest) {
    GPtrArray *stack = locals->stack;
    if (*token == '{' || g_str_equal(token, "for")) {
        g_ptr_array_set_size(stack, (int)stack->len + !locals->is_in_head);
        locals->is_in_head = *token != '{';
    } else if (*token == '}') {
        for (char *name; (name = g_ptr_array_steal_index(stack, stack->len - 1));) {
            g_hash_table_remove(locals->names, name);
        }
    } else if (*token == ';' && locals->declared) {
        add_local(locals, g_steal_pointer(&locals->declared));
    } else if (g_strv_contains((const char *[]){"let", "var", "const", NULL}, token)) {
        locals->is_declaring = true;
    } else if (is_in_word(*token) && locals->is_declaring) {
        locals->is_declaring = false;
        g_free(locals->declared);
        locals->declared = g_strdup(token);
    } else if (locals->is_in_head && next_mark(rest) == ':') {
        add_local(locals, g_strdup(token));
    } else {
        return !g_hash_table_contains(locals->names, token);
    }
    return false;
}

// Adds the outer names in a function to `seen`, and those that are new to `unvisited`.
static void visit_function(Module *module, const char *code, GHashTable *seen, GQueue *unvisited) {
    g_autoptr(GHashTable) names = new_table();
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_ptr_array_add(stack, NULL);
    Locals locals = {names, stack, .is_in_head = true};
    for (char before = 0; stack->len > 0 && *code;) {
        g_autofree char *token = take_token(module, &code);
        if (g_ascii_isspace(*token)) {
            continue;
        }
        if (g_str_equal(token, "fn")) {
            break; // a brace is missing
        }
        bool is_outer = follow_scopes(&locals, token, code) && before != '.';
        before = *token;
        if (is_outer && !g_hash_table_contains(seen, token)) {
            g_queue_push_tail(unvisited, token);
            g_hash_table_add(seen, g_steal_pointer(&token));
        }
    }
    g_free(locals.declared);
}

// Copies up to a `;` or a `}`. A struct cannot hold an array that an override sizes, and wgpu takes
// a bool for one byte and not four. So the probes have their own copies of declarations, with
// `const` for the one and `u32` for the other.
static void append_copy(GString *out, Module *module, const char *code) {
    bool is_value = g_str_has_prefix(code, "override") && g_ascii_isspace(code[strlen("override")]);
    while (*code && *code != ';' && *code != '}') {
        g_autofree char *token = take_token(module, &code);
        bool is_declared = g_hash_table_contains(module->declarations, token);
        g_string_append(out, is_declared ? "uirlab_copy_" : "");
        g_string_append(out, g_str_equal(token, "override")            ? "const"
                             : g_str_equal(token, "bool") && !is_value ? "u32"
                                                                       : token);
        if (is_declared && !g_hash_table_contains(module->wanted, token)) {
            g_queue_push_tail(&module->uncopied, token);
            g_hash_table_add(module->wanted, g_steal_pointer(&token));
        }
    }
}

static void append_probe(GString *out, Module *module, const char *kernel) {
    g_autoptr(GHashTable) seen = new_table();
    GQueue unvisited = G_QUEUE_INIT;
    size_t start = out->len, members = 0;
    g_string_append_printf(out, "struct uirlab_memory_%s {\n", kernel);
    for (const char *name = kernel; name && module->bytes_read < MOST_BYTES_READ;
         name = g_queue_pop_head(&unvisited)) {
        const char *function = g_hash_table_lookup(module->functions, name);
        const char *type = g_hash_table_lookup(module->variables, name);
        if (function) {
            visit_function(module, function, seen, &unvisited);
        } else if (type) {
            g_string_append_printf(out, "m%zu:", members++);
            append_copy(out, module, type);
            g_string_append(out, ",\n");
        }
    }
    g_string_append_printf(out, "}\nstruct uirlab_fits_%s {\n@size(%d) m: uirlab_memory_%s }\n",
                           kernel, MOST_WORKGROUP_BYTES, kernel);
    g_queue_clear(&unvisited);
    g_string_truncate(out, members > 0 ? out->len : start);
}

void wgsl_append_probes(GString *out, const GpuProgram *program) {
    const char *code = program->code;
    g_autoptr(GHashTable) variables =
        find_all(code, "\\bvar\\s*+<\\s*+workgroup[\\s,]*+>\\s*+" NAME "\\s*+:");
    if (g_hash_table_size(variables) == 0) {
        return;
    }
    g_autoptr(GHashTable) functions = find_all(code, "\\bfn\\s++" NAME);
    g_autoptr(GHashTable) declarations =
        find_all(code, "\\b(?=(?:struct|alias|override)\\s++" NAME ")");
    g_autoptr(GHashTable) wanted = new_table(), probed = new_table();
    Module module = {variables, functions, declarations, wanted, .uncopied = G_QUEUE_INIT};
    for (guint index = 0; index < program->plan.steps->len; index++) {
        const char *kernel = plan_step(&program->plan, index)->kernel;
        if (kernel && g_hash_table_add(probed, g_strdup(kernel))) {
            append_probe(out, &module, kernel);
        }
    }
    for (char *name;
         (name = g_queue_pop_head(&module.uncopied)) && module.bytes_read < MOST_BYTES_READ;) {
        const char *declaration = g_hash_table_lookup(declarations, name);
        append_copy(out, &module, declaration);
        g_string_append(out, g_str_has_prefix(declaration, "struct") ? "}\n" : ";\n");
    }
    g_queue_clear(&module.uncopied);
}

Result wgsl_judge_probes(const char *complaint) {
    g_autoptr(GRegex) regex =
        g_regex_new("(?s)must be at least (\\d+).*? m: uirlab_memory_(\\w+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, complaint, 0, &match)) {
        return result_pass();
    }
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    Result result =
        result_new(STATUS_BUILD_ERROR, "a kernel passes WebGPU's limit on workgroup memory");
    result_expected(&result, "at most 16 KiB of var<workgroup>");
    result_came(&result, "%s bytes in %s and the functions that it calls", parts[1], parts[2]);
    return result;
}
