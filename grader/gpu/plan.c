// Reads a plan line by line, and holds it to the limits of its target.

#include "gpu/plan.h"

#include "support/files.h"

#include <inttypes.h>

enum { MOST_LAUNCHES = 100000, MOST_NESTING = 64, MOST_SCRATCH_MIB = 1024 };

typedef struct {
    const char *name;
    uint64_t grid[3], block[3], threads, arrays, counters, elements, names;
} Device;

static const Device devices[] = {
    [GPU_CUDA] =
        {"CUDA", {INT32_MAX, 65535, 65535}, {1024, 1024, 64}, 1024, 500, 20, INT32_MAX, 65536},
    [GPU_WGSL] = {"WebGPU", {65535, 65535, 65535}, {256, 256, 64}, 256, 8, 12, 32 << 20, 999},
};

typedef struct {
    Plan *plan;
    const Device *device;
    GHashTable *indices; // of names, plus one
    char **words;        // what is left of the line
    size_t line;
    bool has_format, is_past_limit;
    guint open[MOST_NESTING]; // counters of the repeats that have not ended
    int depth;
    uint64_t scratch_bytes;
    GError *error;
} Reader;

const PlanName *plan_name(const Plan *plan, guint index) {
    return &g_array_index(plan->names, PlanName, index);
}

const PlanStep *plan_step(const Plan *plan, guint index) {
    return &g_array_index(plan->steps, PlanStep, index);
}

size_t plan_element_bytes(const PlanName *name) {
    return name->dtype == DTYPE_BOOL ? 1 : sizeof(uint32_t);
}

static bool take(Reader *reader, const char *word) {
    bool found = g_strcmp0(*reader->words, word) == 0;
    reader->words += found;
    return found;
}

static bool expect(Reader *reader, const char *word) {
    return take(reader, word) || error_set(&reader->error, "`%s` here", word);
}

static bool within(Reader *reader, uint64_t number, uint64_t most, const char *what) {
    reader->is_past_limit = number > most;
    return number <= most ||
           error_set(&reader->error, "at most %" PRIu64 " %s, not %" PRIu64, most, what, number);
}

static bool take_number(Reader *reader, uint64_t most, const char *what, uint64_t *number) {
    guint64 value;
    if (!*reader->words ||
        !g_ascii_string_to_unsigned(*reader->words, 10, 1, G_MAXUINT64, &value, NULL)) {
        return error_set(&reader->error, "a number of %s, from 1 up", what);
    }
    reader->words++;
    *number = value;
    return within(reader, value, most, what);
}

static const char *take_identifier(Reader *reader) {
    const char *word = *reader->words;
    if (!word || g_ascii_isdigit(*word) ||
        word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")]) {
        error_set(&reader->error, "a name made of letters, digits and _");
        return NULL;
    }
    return *reader->words++;
}

static bool take_dtype(Reader *reader, Dtype *dtype) {
    for (*dtype = DTYPE_I32; *dtype <= DTYPE_BOOL; ++*dtype) {
        if (take(reader, bits_dtype_name(*dtype))) {
            return true;
        }
    }
    return error_set(&reader->error, "f32, i32 or bool");
}

static bool read_name(Reader *reader, Role role) {
    GArray *names = reader->plan->names;
    const char *word = take_identifier(reader);
    PlanName name = {.role = role, .line = reader->line};
    uint64_t count = 0;
    if (!word || !(role == ROLE_COUNTER
                       ? take_number(reader, INT32_MAX, "turns", &count)
                       : take_dtype(reader, &name.dtype) &&
                             take_number(reader, reader->device->elements, "elements", &count))) {
        return false;
    }
    if (g_hash_table_contains(reader->indices, word)) {
        return error_set(&reader->error, "a name that is not yet taken");
    }
    bool is_late = names->len > 0 && plan_name(reader->plan, names->len - 1)->role > role;
    if (is_late || (role != ROLE_COUNTER && reader->plan->steps->len > 0)) {
        return error_set(&reader->error, "the buffers first, then scratch, then the rest");
    }
    name.name = g_strdup(word);
    name.count = count;
    g_array_append_val(names, name);
    g_hash_table_insert(reader->indices, name.name, GUINT_TO_POINTER(names->len));
    reader->scratch_bytes += role == ROLE_SCRATCH ? count * sizeof(uint32_t) : 0;
    return within(reader, names->len, reader->device->names, "names") &&
           within(reader, reader->scratch_bytes, MOST_SCRATCH_MIB * MEBIBYTE, "bytes of scratch");
}

static PlanStep *add_step(Reader *reader, StepKind kind) {
    GArray *steps = reader->plan->steps;
    PlanStep step = {.kind = kind, .line = reader->line};
    g_array_append_val(steps, step);
    return &g_array_index(steps, PlanStep, steps->len - 1);
}

static bool read_sizes(Reader *reader, const char *word, const char *unit, const uint64_t *most,
                       uint64_t *sizes) {
    bool valid = expect(reader, word);
    for (int axis = 0; valid && axis < 3; axis++) {
        g_autofree char *what = g_strdup_printf("%s along %c", unit, 'x' + axis);
        valid = take_number(reader, most[axis], what, &sizes[axis]);
    }
    return valid;
}

static bool is_among(guint index, const guint *indices, size_t count) {
    while (count > 0 && indices[count - 1] != index) {
        count--;
    }
    return count > 0;
}

static bool read_arguments(Reader *reader, GArray *arguments) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    uint64_t counters = 0;
    for (; *reader->words; reader->words++) {
        const char *word = *reader->words;
        guint index = GPOINTER_TO_UINT(g_hash_table_lookup(reader->indices, word)) - 1;
        bool is_counter =
            index != G_MAXUINT && plan_name(reader->plan, index)->role == ROLE_COUNTER;
        if (index == G_MAXUINT || (is_counter && !is_among(index, reader->open, reader->depth))) {
            return error_set(&reader->error, "an array or an open repeat, which `%.40s` is not",
                             word);
        }
        if (!g_hash_table_add(seen, *reader->words)) {
            return error_set(&reader->error, "`%.40s` only once", word);
        }
        g_array_append_val(arguments, index);
        counters += is_counter;
    }
    return within(reader, arguments->len - counters, reader->device->arrays,
                  "arrays in a launch") &&
           within(reader, counters, reader->device->counters, "counters in a launch");
}

static bool read_launch(Reader *reader) {
    const Device *device = reader->device;
    PlanStep *step = add_step(reader, STEP_LAUNCH);
    step->kernel = g_strdup(take_identifier(reader));
    step->arguments = g_array_new(FALSE, FALSE, sizeof(guint));
    uint64_t times = 1;
    for (int depth = 0; depth < reader->depth && times <= MOST_LAUNCHES; depth++) {
        times *= plan_name(reader->plan, reader->open[depth])->count;
    }
    reader->plan->launches += times;
    return step->kernel && read_sizes(reader, "grid", "blocks", device->grid, step->grid) &&
           read_sizes(reader, "block", "threads", device->block, step->block) &&
           within(reader, step->block[0] * step->block[1] * step->block[2], device->threads,
                  "threads in a block") &&
           within(reader, reader->plan->launches, MOST_LAUNCHES, "launches") &&
           (!*reader->words || (expect(reader, "with") && read_arguments(reader, step->arguments)));
}

static bool read_repeat(Reader *reader) {
    if (!read_name(reader, ROLE_COUNTER) ||
        !within(reader, (uint64_t)reader->depth + 1, MOST_NESTING, "nested repeats")) {
        return false;
    }
    guint counter = reader->plan->names->len - 1;
    add_step(reader, STEP_REPEAT)->counter = reader->open[reader->depth++] = counter;
    return true;
}

static bool read_end(Reader *reader) {
    if (reader->depth == 0) {
        return error_set(&reader->error, "a `repeat` before each `end`");
    }
    reader->depth--;
    add_step(reader, STEP_END);
    return true;
}

static bool read_words(Reader *reader) {
    if (!reader->has_format) {
        reader->has_format = true;
        return (take(reader, "format") && take(reader, "1")) ||
               error_set(&reader->error, "`format 1` first");
    }
    return take(reader, "buffer")    ? read_name(reader, ROLE_BUFFER)
           : take(reader, "scratch") ? read_name(reader, ROLE_SCRATCH)
           : take(reader, "launch")  ? read_launch(reader)
           : take(reader, "repeat")  ? read_repeat(reader)
           : take(reader, "end")
               ? read_end(reader)
               : error_set(&reader->error, "buffer, scratch, launch, repeat or end");
}

// Pasted text often has no-break spaces, which look like any other.
static char *with_plain_spaces(Span line) {
    static const char *const spaces[] = {"\u00a0", "\u2007", "\u202f"};
    char *text = g_strndup(line.start, line.length);
    for (char *at = text; *at; at++) {
        for (size_t index = 0; (*at & 0x80) && index < G_N_ELEMENTS(spaces); index++) {
            size_t length = strlen(spaces[index]);
            memset(at, ' ', strncmp(at, spaces[index], length) == 0 ? length : 0);
        }
    }
    return text;
}

// What follows any spaces and then the prefix, or NULL.
static char *after(char *text, const char *prefix) {
    text += strspn(text, " \t");
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

// A line that is not the plan's passes.
static Result read_line(Reader *reader, Span line) {
    g_autofree char *text = with_plain_spaces(line);
    char *comment = after(text, "//"), *rest = comment ? after(comment, "plan:") : NULL;
    if (!rest) {
        return result_pass();
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (char *word = strtok_r(rest, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        g_ptr_array_add(words, word);
    }
    g_ptr_array_add(words, NULL);
    reader->words = (char **)words->pdata;
    if (read_words(reader) && (!*reader->words || error_set(&reader->error, "the line's end"))) {
        return result_pass();
    }
    Result result = reader->is_past_limit
                        ? result_new(STATUS_WRONG, "the launch plan passes a limit for %s",
                                     reader->device->name)
                        : result_new(STATUS_WRONG, "the launch plan is malformed");
    g_autofree char *shown = text_excerpt(line.start, line.length);
    result_expected(&result, "%s", reader->error->message);
    result_came(&result, "line %zu: %s", reader->line, shown);
    g_clear_error(&reader->error);
    return result;
}

static void clear_name(void *pointer) {
    g_free(((PlanName *)pointer)->name);
}

static void clear_step(void *pointer) {
    PlanStep *step = pointer;
    g_free(step->kernel);
    g_clear_pointer(&step->arguments, g_array_unref);
}

Result plan_read(Plan *plan, Span text, GpuTarget target) {
    *plan = (Plan){.names = g_array_new(FALSE, FALSE, sizeof(PlanName)),
                   .steps = g_array_new(FALSE, FALSE, sizeof(PlanStep))};
    g_array_set_clear_func(plan->names, clear_name);
    g_array_set_clear_func(plan->steps, clear_step);
    g_autoptr(GHashTable) indices = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {.plan = plan, .device = &devices[target], .indices = indices};
    for (Span line; text_next_line(&text, &line);) {
        reader.line++;
        Result result = read_line(&reader, line);
        if (result.status != STATUS_PASS) {
            return result;
        }
    }
    if (reader.has_format && reader.depth == 0) {
        return result_pass();
    }
    Result result = result_new(STATUS_WRONG, reader.has_format ? "the launch plan is malformed"
                                                               : "the text has no launch plan");
    result_expected(&result, reader.has_format ? "an `end` for each `repeat`"
                                               : "lines that start `// plan:`");
    return result;
}

void plan_free(Plan *plan) {
    g_clear_pointer(&plan->names, g_array_unref);
    g_clear_pointer(&plan->steps, g_array_unref);
}

Result plan_match(const Plan *plan, const Answer *signature) {
    for (guint index = 0;; index++) {
        const Array *array = index < signature->array_count ? &signature->arrays[index] : NULL;
        const PlanName *name = index < plan->names->len ? plan_name(plan, index) : NULL;
        name = name && name->role == ROLE_BUFFER ? name : NULL;
        if (!array && !name) {
            return result_pass();
        }
        if (array && name && array->dtype == name->dtype && array->count == name->count) {
            continue;
        }
        Result result = result_new(STATUS_WRONG, "the launch plan's buffers are not the program's");
        result_expected(&result, "no more buffers");
        result_came(&result, "no more buffers");
        if (array) {
            g_autofree char *wanted = bits_array_name(array);
            result_expected(&result, "%s %zu, for %s", bits_dtype_name(array->dtype), array->count,
                            wanted);
        }
        if (name) {
            result_came(&result, "%s %zu, at line %zu", bits_dtype_name(name->dtype), name->count,
                        name->line);
        }
        return result;
    }
}

static size_t sum_over(const Plan *plan, Role role, bool in_bytes) {
    size_t sum = 0;
    for (guint index = 0; index < plan->names->len; index++) {
        const PlanName *name = plan_name(plan, index);
        sum += name->role == role ? name->count * (in_bytes ? plan_element_bytes(name) : 1) : 0;
    }
    return sum;
}

size_t plan_elements(const Plan *plan, Role role) {
    return sum_over(plan, role, false);
}

size_t plan_bytes(const Plan *plan, Role role) {
    return sum_over(plan, role, true);
}
