// Turns many kernels into object files with few starts of clang.
//
// Starting clang and reading the standard headers cost far more than compiling a small kernel. So
// one process (`clang -cc1`, which takes many files) compiles a batch, each file as a translation
// unit of its own, and kernels that open with the same headers share a precompiled copy of them.
// A batch can only succeed: whatever it leaves undone is compiled by an ordinary `clang -c`, and
// only that can fail a kernel.

#include "kernels/source.h"
#include "kernels/unit.h"
#include "support/parallel.h"

enum {
    LARGEST_BATCH = 64,
    SMALLEST_BATCH = 3, // fewer do not repay asking clang for its inner command
    LEAST_TO_PRECOMPILE = 10,
};

// Units that one command can compile.
typedef struct {
    GPtrArray *units;
    char *prelude;     // the headers that all of them open with
    char *precompiled; // the file that holds them, or NULL
    Command *command;  // NULL if each is to be compiled alone
} Group;

typedef struct {
    const Group *group;
    Unit **units;
    size_t count;
} Batch;

typedef struct {
    Toolchain *toolchain;
    Build build;
    GPtrArray *groups;
    GArray *batches;
    Command *inner_command;
} Work;

static char *object_path(const Toolchain *toolchain, const Unit *unit) {
    return g_strdup_printf("%s/%s.o", toolchain->folder, unit->key);
}

// The pragma renames the symbol alone, so that many kernels can be linked into one library.
static Result write_source(const Toolchain *toolchain, const Unit *unit) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "#pragma redefine_extname kernel %s\n#line 1 \"kernel.c\"\n",
                    unit->symbol);
    g_string_append_len(text, unit->text.start, (gssize)unit->text.length);
    g_autofree char *name = g_strconcat(unit->key, ".c", NULL);
    return toolchain_write(toolchain, name, text->str, text->len);
}

// clang renames an object file into place only when it is complete and free of errors.
static bool keep_if_compiled(Toolchain *toolchain, const Unit *unit) {
    g_autofree char *path = object_path(toolchain, unit);
    bool compiled = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    if (compiled) {
        cache_store(&toolchain->cache, unit->key, path);
    }
    return compiled;
}

static Command *compiler(const Toolchain *toolchain, Build build, const char *language) {
    Command *command = toolchain_clang(toolchain, build);
    command_add(command, "-fPIC -fno-crash-diagnostics -c -x %s", language);
    return command;
}

static void compile_alone(Toolchain *toolchain, Unit *unit) {
    g_autoptr(Command) command = compiler(toolchain, unit->build, toolchain_language(unit->build));
    command_add(command, "%s.c", unit->key);
    unit->result = toolchain_run(toolchain, command, NULL);
    if (unit->result.status == STATUS_PASS) {
        keep_if_compiled(toolchain, unit);
    }
}

// Returns how many units it compiled before the first that it did not.
static size_t compile_together(Toolchain *toolchain, Batch batch) {
    g_autoptr(Command) command = command_copy(batch.group->command);
    for (size_t index = 0; index < batch.count; index++) {
        command_add(command, "%s.c", batch.units[index]->key);
    }
    Result result = toolchain_run(toolchain, command, NULL);
    result_free(&result);
    size_t done = 0;
    while (done < batch.count && keep_if_compiled(toolchain, batch.units[done])) {
        done++;
    }
    return done;
}

static void compile_batch(size_t index, void *context) {
    Work *work = context;
    Batch rest = g_array_index(work->batches, Batch, index);
    bool after_failure = false; // errors come in runs, and a batch that opens with one is wasted
    while (rest.count > 0) {
        size_t done = 0;
        if (rest.group->command && rest.count > 1 && !after_failure) {
            done = compile_together(work->toolchain, rest);
        }
        if (done < rest.count) {
            compile_alone(work->toolchain, rest.units[done]);
            after_failure = rest.units[done++]->result.status != STATUS_PASS;
        }
        rest.units += done;
        rest.count -= done;
    }
}

// Returns the name of the precompiled header, or NULL.
static char *precompile(const Toolchain *toolchain, Build build, const char *prelude) {
    g_autofree char *key = toolchain_key(toolchain, build, prelude, strlen(prelude));
    g_autofree char *header = g_strconcat(key, ".h", NULL);
    g_autofree char *precompiled = g_strconcat(key, ".pch", NULL);
    g_autoptr(Command) command = compiler(toolchain, build, "c-header");
    command_add(command, "%s -o %s", header, precompiled);
    Result result = toolchain_write(toolchain, header, prelude, strlen(prelude));
    if (result.status == STATUS_PASS) {
        result = toolchain_run(toolchain, command, NULL);
    }
    bool made = result.status == STATUS_PASS;
    result_free(&result);
    return made ? g_steal_pointer(&precompiled) : NULL;
}

static bool is_batched(const Group *group) {
    return group->prelude && group->units->len >= SMALLEST_BATCH;
}

// The turn after the last group's finds the command that they all start from.
static void prepare_group(size_t index, void *context) {
    Work *work = context;
    if (index == work->groups->len) {
        g_autoptr(Command) clang =
            compiler(work->toolchain, work->build, toolchain_language(work->build));
        work->inner_command = toolchain_inner_command(clang);
        return;
    }
    Group *group = work->groups->pdata[index];
    if (is_batched(group) && *group->prelude) {
        group->precompiled = precompile(work->toolchain, work->build, group->prelude);
    }
}

static void prepare_groups(Work *work, int parallelism) {
    bool any_batched = false;
    for (guint index = 0; index < work->groups->len; index++) {
        any_batched |= is_batched(work->groups->pdata[index]);
    }
    parallel_for(any_batched ? work->groups->len + 1 : 0, parallelism, prepare_group, work);
    g_autoptr(Command) inner_command = g_steal_pointer(&work->inner_command);
    for (guint index = 0; inner_command && index < work->groups->len; index++) {
        Group *group = work->groups->pdata[index];
        group->command = is_batched(group) ? command_copy(inner_command) : NULL;
        if (group->precompiled) {
            command_add(group->command, "-include-pch %s", group->precompiled);
        }
    }
}

// The group with a prelude, or with NULL the group of units that must be compiled alone.
static Group *group_for(GPtrArray *groups, const char *prelude) {
    for (guint index = 0; index < groups->len; index++) {
        Group *group = groups->pdata[index];
        if (g_strcmp0(group->prelude, prelude) == 0) {
            return group;
        }
    }
    Group *group = g_new(Group, 1);
    *group = (Group){.units = g_ptr_array_new(), .prelude = g_strdup(prelude)};
    g_ptr_array_add(groups, group);
    return group;
}

static void group_free(void *pointer) {
    Group *group = pointer;
    g_ptr_array_unref(group->units);
    g_free(group->prelude);
    g_free(group->precompiled);
    g_clear_pointer(&group->command, g_ptr_array_unref);
    g_free(group);
}

// Small groups do without a precompiled header, and so can be one group.
static void merge_small_groups(GPtrArray *groups) {
    Group *plain = group_for(groups, "");
    for (guint index = 0; index < groups->len; index++) {
        Group *group = groups->pdata[index];
        if (group != plain && group->prelude && group->units->len < LEAST_TO_PRECOMPILE) {
            g_ptr_array_extend(plain->units, group->units, NULL, NULL);
            g_ptr_array_set_size(group->units, 0);
        }
    }
}

static void add_batches(GArray *batches, const Group *group, size_t parallelism) {
    size_t count = group->units->len;
    size_t rounds = count / (parallelism * LARGEST_BATCH) + 1;
    size_t size = group->command ? count / (parallelism * rounds) + 1 : 1;
    for (size_t start = 0; start < count; start += size) {
        Batch batch = {group, (Unit **)group->units->pdata + start, MIN(size, count - start)};
        g_array_append_val(batches, batch);
    }
}

void units_compile(Toolchain *toolchain, const GPtrArray *units, int parallelism) {
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GArray) batches = g_array_new(FALSE, FALSE, sizeof(Batch));
    Work work = {.toolchain = toolchain, .groups = groups, .batches = batches};
    for (guint index = 0; index < units->len; index++) {
        Unit *unit = units->pdata[index];
        work.build = unit->build;
        g_autofree char *object = object_path(toolchain, unit);
        if (toolchain_fetch(toolchain, unit->key, object)) {
            continue;
        }
        unit->result = write_source(toolchain, unit);
        if (unit->result.status == STATUS_PASS) {
            g_autofree char *prelude = unit->self_contained ? source_prelude(unit->text) : NULL;
            g_ptr_array_add(group_for(groups, prelude)->units, unit);
        }
    }
    merge_small_groups(groups);
    prepare_groups(&work, parallelism);
    for (guint index = 0; index < groups->len; index++) {
        add_batches(batches, groups->pdata[index], (size_t)parallelism);
    }
    parallel_for(batches->len, parallelism, compile_batch, &work);
}
