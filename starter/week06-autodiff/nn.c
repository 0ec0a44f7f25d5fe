// The tensor library's list of bindings, and how it becomes a program.
#include "nn.h"

#include <math.h>
#include <string.h>

enum { MOST_BUFFERS = 1 << 14 }; // UIR's own limit

static const char *const dtype_names[DTYPE_LIMIT] = {
    [DTYPE_BOOL] = "bool", [DTYPE_I32] = "i32", [DTYPE_F32] = "f32"};

Net *nn_new(Arena *arena) {
    Net *net = NEW(arena, Net, 1);
    net->arena = arena;
    return net;
}

Value nn_bind(Net *net, Binding draft) {
    Binding *binding = NEW(net->arena, Binding, 1);
    *binding = draft;
    binding->net = net;
    binding->id = net->bindings.count;
    for (int i = 0; i < NN_MAX_SOURCES; i++) {
        if (draft.sources[i] && draft.sources[i]->net != net) {
            fail("%s: its sources belong to different nets", draft.op);
        }
    }
    PUSH(net->arena, &net->bindings, binding);
    return binding;
}

static const char *describe(Value x) {
    Arena *arena = x->net->arena;
    return text_format(arena, "%s%s", dtype_names[x->dtype], dims_text(arena, x->dims));
}

void nn_require(bool holds, const char *op, Value x, Value y, const char *why) {
    if (!holds) {
        fail("%s of %s%s%s: %s", op, describe(x), y ? " and " : "", y ? describe(y) : "", why);
    }
}

// Nine digits tell every f32 from its neighbours.
Value nn_float(Value like, float number) {
    Arena *arena = like->net->arena;
    const char *digits = isnan(number) ? "nan" : text_format(arena, "%.9g", number);
    bool looks_whole = isfinite(number) && !strpbrk(digits, ".e");
    const char *atom = text_format(arena, "%s%s", digits, looks_whole ? ".0" : "");
    return nn_bind(like->net, (Binding){.atom = atom, .dtype = DTYPE_F32});
}

Value nn_int(Value like, int number) {
    const char *atom = text_format(like->net->arena, "%d", number);
    return nn_bind(like->net, (Binding){.atom = atom, .dtype = DTYPE_I32});
}

Value nn_cast(Value x, Dtype dtype) {
    const char *rest = text_format(x->net->arena, "dtype=%s", dtype_names[dtype]);
    return nn_bind(x->net, (Binding){"cast", {x}, rest, dtype, .dims = x->dims});
}

static bool is_free_name(const Net *net, const char *name) {
    const char *letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const char *others = text_format(net->arena, "%s0123456789_", letters);
    bool is_free = strspn(name, letters) > 0 && strspn(name, others) == strlen(name) &&
                   strcmp(name, "done") != 0;
    for (int slot = 0; slot < net->buffers.count; slot++) {
        is_free &= strcmp(net->buffers.items[slot]->atom + 1, name) != 0;
    }
    return is_free;
}

static Value add_buffer(Net *net, const char *name, Dtype dtype, Dims dims) {
    if (net->buffers.count == MOST_BUFFERS) {
        fail("a program has at most %d buffers", MOST_BUFFERS);
    }
    if (!is_free_name(net, name)) {
        fail("a buffer cannot be called '%s': the name is taken, or is not one", name);
    }
    const char *rest = text_format(net->arena, "%s slot=%d dtype=%s", dims_text(net->arena, dims),
                                   net->buffers.count, dtype_names[dtype]);
    const char *atom = text_format(net->arena, "%%%s", name);
    Value buffer = nn_bind(net, (Binding){"buffer", {NULL}, rest, dtype, dims, .atom = atom});
    nn_require(dims_size(dims) >= 1 && dims_size(dims) <= INT32_MAX, "buffer", buffer, NULL,
               "a buffer holds from 1 to 2^31 - 1 elements");
    PUSH(net->arena, &net->buffers, buffer);
    return buffer;
}

static void add_store(Value buffer, Value value) {
    Net *net = buffer->net;
    Value store = nn_bind(net, (Binding){"store", .sources = {buffer, value}});
    PUSH(net->arena, &net->stores, store);
}

Value nn_input(Net *net, const char *name, Dtype dtype, Dims dims) {
    Value buffer = add_buffer(net, name, dtype, dims);
    return nn_bind(net, (Binding){"load", {buffer}, NULL, dtype, .dims = dims});
}

static bool is_input(Value x) {
    return x->op && strcmp(x->op, "load") == 0;
}

const char *nn_input_name(Value input) {
    nn_require(is_input(input), "name", input, NULL, "it is not an input");
    return input->sources[0]->atom + strlen("%");
}

void nn_output(const char *name, Value value) {
    add_store(add_buffer(value->net, name, value->dtype, value->dims), value);
}

// Sources have lower ids, so one pass of this from the top down marks all that is reached.
static void pass_mark_on(Value binding, bool *is_reached) {
    for (int i = 0; is_reached[binding->id] && i < NN_MAX_SOURCES && binding->sources[i]; i++) {
        is_reached[binding->sources[i]->id] = true;
    }
}

static bool reaches(Value from, Value to) {
    const Net *net = from->net;
    Arena scratch = {0};
    bool *is_reached = NEW(&scratch, bool, net->bindings.count);
    is_reached[from->id] = true;
    for (int id = from->id; id > to->id && !is_reached[to->id]; id--) {
        pass_mark_on(net->bindings.items[id], is_reached);
    }
    bool is_so = is_reached[to->id];
    arena_free(&scratch);
    return is_so;
}

static Value find_update(Value input) {
    for (int i = 0; i < input->net->stores.count; i++) {
        if (input->net->stores.items[i]->sources[0] == input->sources[0]) {
            return input->net->stores.items[i];
        }
    }
    return NULL;
}

// The last two checks are UIR's rule that of a store and another access, one reaches the other.
void nn_update(Value input, Value value) {
    const Net *net = input->net;
    nn_require(is_input(input), "update", input, value, "the first is not an input");
    nn_require(input->dtype == value->dtype && dims_equal(input->dims, value->dims), "update",
               input, value, "the types differ");
    nn_require(value->net == net && reaches(value, input), "update", input, value,
               "the new value does not come from the old");
    nn_require(!find_update(input), "update", input, value, "the input has been updated already");
    add_store(input->sources[0], value);
}

Value nn_updated(Value input) {
    Value store = is_input(input) ? find_update(input) : NULL;
    nn_require(store, "updated", input, NULL, "it is not an input that has been updated");
    Value memory = nn_bind(input->net, (Binding){"after", .sources = {input->sources[0], store}});
    return nn_bind(input->net,
                   (Binding){"load", {memory}, NULL, input->dtype, .dims = input->dims});
}

Value nn_stage(Value x) {
    return nn_bind(x->net, (Binding){"stage", {x}, NULL, x->dtype, .dims = x->dims});
}

typedef struct {
    Text *out;
    const char **atoms; // by id, for the bindings that have been printed
    int count;          // of numbered names
} Printer;

// Prints a binding after its sources, once, and returns its name. So the text depends on the graph
// alone, and not on the order in which a C compiler chose to compute some call's arguments.
static const char *print_binding(Printer *printer, Value binding) {
    if (!binding->op || printer->atoms[binding->id]) {
        return binding->op ? printer->atoms[binding->id] : binding->atom;
    }
    Arena *arena = binding->net->arena;
    Text sources = text_new(arena);
    for (int i = 0; i < NN_MAX_SOURCES && binding->sources[i]; i++) {
        text_print(&sources, " %s", print_binding(printer, binding->sources[i]));
    }
    const char *atom = binding->atom ? binding->atom : text_format(arena, "%%%d", printer->count++);
    text_print(printer->out, "%s = %s%s%s%s\n", atom, binding->op, sources.data,
               binding->rest ? " " : "", binding->rest ? binding->rest : "");
    printer->atoms[binding->id] = atom;
    return atom;
}

static void check_all_are_used(const Net *net) {
    bool *is_reached = NEW(net->arena, bool, net->bindings.count);
    for (int i = 0; i < net->stores.count; i++) {
        is_reached[net->stores.items[i]->id] = true;
    }
    for (int id = net->bindings.count - 1; id >= 0; id--) {
        pass_mark_on(net->bindings.items[id], is_reached);
    }
    for (int slot = 0; slot < net->buffers.count; slot++) {
        if (!is_reached[net->buffers.items[slot]->id]) {
            fail("nothing uses the input %s", net->buffers.items[slot]->atom);
        }
    }
}

void nn_print(const Net *net, Text *out) {
    if (net->stores.count == 0) {
        fail("the net has no output and updates no input");
    }
    check_all_are_used(net);
    Printer printer = {out, .atoms = NEW(net->arena, const char *, net->bindings.count)};
    for (int slot = 0; slot < net->buffers.count; slot++) { // first, as a caller must know them
        print_binding(&printer, net->buffers.items[slot]);
    }
    Text stores = text_new(net->arena);
    for (int i = 0; i < net->stores.count; i++) {
        text_print(&stores, " %s", print_binding(&printer, net->stores.items[i]));
    }
    text_print(out, "%%done =%s%s\n", net->stores.count > 1 ? " after" : "", stores.data);
}
