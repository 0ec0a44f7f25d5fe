// The interpreter gives each node of each body a cell, strings the cells of each loop together in
// creation order, and runs them. Only calls and loops recurse.
#include "interpreter.h"

#include "buffers.h"
#include "meaning.h"
#include "nesting.h"
#include "safety.h"
#include "storage.h"
#include "week02.h"

static const Meaning *const weeks[] = {week01_meanings, week02_meanings, week03_meanings,
                                       week04_meanings, week05_meanings, week06_meanings};

struct Interpreter {
    Arena *arena;
    Graph *graph;
    NodeMap frames;  // by the root of the body
    NodeMap buffers; // to their elements
    NodeMap cells;   // of the outermost body that has the node
    Frame *main;
    int32_t *result; // room for a root that has none
    int64_t held;    // elements of large values that have been given room
};

static Meaning meaning_of(const Language *language, Op op) {
    int known = language->week < COUNT_OF(weeks) ? language->week : COUNT_OF(weeks);
    for (int week = known - 1; week >= 0; week--) {
        Meaning meaning = weeks[week][op];
        if (meaning.run || meaning_is_by_element(meaning)) {
            return meaning;
        }
    }
    return (Meaning){0};
}

int32_t *interpreter_buffer(const Interpreter *interpreter, const Node *buffer) {
    return (int32_t *)node_map_get(&interpreter->buffers, buffer);
}

static void add_buffer(Interpreter *interpreter, const Node *buffer) {
    Arena *arena = interpreter->arena;
    size_t size = (size_t)shape_size(buffer->type.shape);
    const int32_t *data = buffers_data(interpreter->graph, buffer);
    node_map_put(arena, &interpreter->buffers, buffer,
                 arena_copy(arena, data, data ? size : 0, size, sizeof *data));
}

static void give_room(Interpreter *interpreter, Cell *cell) {
    const Node *node = cell->node;
    if (node->op == OP_BUFFER) {
        cell->elements = interpreter_buffer(interpreter, node); // the same in every body
    } else if (cell->storage == STORAGE_OWN && cell->size > 0) {
        cell->elements = NEW(interpreter->arena, int32_t, (size_t)cell->size);
        cell->elements[0] = node_is_literal(node) ? node_value(node) : 0;
    }
}

static void set_up_cell(Interpreter *interpreter, Frame *frame, Cell *cell, const Step *step) {
    Arena *arena = interpreter->arena;
    const Node *node = step->node;
    *cell = (Cell){.node = node,
                   .meaning = meaning_of(interpreter->graph->language, node->op),
                   .input_count = step->input_count};
    cell->inputs = NEW(arena, Cell *, step->input_count);
    for (int i = 0; i < step->input_count; i++) {
        cell->inputs[i] = &frame->cells[step->inputs[i]];
    }
    if (node->type.kind == KIND_VALUE || node->type.kind == KIND_MEMORY) {
        cell->size = shape_size(node->type.shape);
    }
    if (node->op == OP_CALL) {
        cell->callee = (Frame *)node_map_get(&interpreter->frames, node->sources[0]);
    } else if (node->op == OP_PARAM) {
        PUSH(arena, &frame->params, cell);
    }
    node_map_put(arena, &interpreter->cells, node, cell);
}

// Going backwards and adding at the front leaves each list in creation order.
static void link_cells(Frame *frame, const int *loops) {
    for (int position = frame->count - 1; position >= 0; position--) {
        Cell *cell = &frame->cells[position];
        if (cell->run) {
            int loop = loops[position];
            Cell **first = loop == NO_LOOP ? &frame->first : &frame->cells[loop].loop;
            cell->next = *first;
            *first = cell;
        }
    }
}

static Frame *add_frame(Interpreter *interpreter, const Body *body) {
    Arena *arena = interpreter->arena;
    Frame *frame = NEW(arena, Frame, 1);
    frame->count = body->count;
    frame->cells = NEW(arena, Cell, body->count);
    for (int position = 0; position < body->count; position++) {
        set_up_cell(interpreter, frame, &frame->cells[position], &body->steps[position]);
    }
    const int *loops = nesting_find(arena, body);
    storage_choose(arena, frame, loops, &interpreter->held);
    for (int position = 0; position < body->count; position++) {
        give_room(interpreter, &frame->cells[position]);
        meaning_prepare(&frame->cells[position]);
    }
    link_cells(frame, loops);
    node_map_put(arena, &interpreter->frames, body->root, frame);
    return frame;
}

bool interpreter_can_afford(Graph *graph, const Node *root) {
    if (graph->language->week == 1) {
        return true; // its budgets are far smaller
    }
    Demand demand = safety_demand(graph, root);
    int64_t elements = saturating_add(demand.elements, shape_size(root->type.shape));
    NodeList buffers = buffers_in(graph, root);
    for (int i = 0; i < buffers.count; i++) {
        elements = saturating_add(elements, shape_size(buffers.items[i]->type.shape));
    }
    return elements <= INT64_C(1) << 28 && demand.steps <= INT64_C(1) << 35;
}

Interpreter *interpreter_new(Arena *arena, Graph *graph, const Node *root) {
    Interpreter *interpreter = NEW(arena, Interpreter, 1);
    interpreter->arena = arena;
    interpreter->graph = graph;
    NodeList buffers = buffers_in(graph, root);
    for (int i = 0; i < buffers.count; i++) {
        add_buffer(interpreter, buffers.items[i]);
    }
    NodeList roots = body_roots(graph, root);
    for (int i = 0; i < roots.count; i++) {
        interpreter->main = add_frame(interpreter, body_of(graph, roots.items[i]));
    }
    return interpreter;
}

static Cell *run_frame(const Frame *frame) {
    meaning_run_cells(frame->first);
    return &frame->cells[frame->count - 1];
}

const int32_t *interpreter_run(Interpreter *interpreter) {
    Cell *root = run_frame(interpreter->main);
    if (root->size == 0 || root->storage != STORAGE_ON_DEMAND) {
        return root->elements;
    }
    if (!interpreter->result) {
        interpreter->result = NEW(interpreter->arena, int32_t, (size_t)root->size);
    }
    meaning_read_all(root, interpreter->result);
    return interpreter->result;
}

int32_t interpreter_apply(Interpreter *interpreter, const int32_t *arguments) {
    const Frame *callee = interpreter->main->cells[interpreter->main->count - 1].callee;
    for (int i = 0; i < callee->params.count; i++) {
        Cell *param = callee->params.items[i];
        param->elements[0] = arguments[param->node->attributes[KEY_SLOT]];
    }
    return run_frame(callee)->elements[0];
}

const int32_t *interpreter_last_value(const Interpreter *interpreter, const Node *node) {
    const Cell *cell = node_map_get(&interpreter->cells, node);
    return cell ? cell->elements : NULL;
}

Frame *interpreter_frame(const Interpreter *interpreter, const Node *root) {
    return (Frame *)node_map_get(&interpreter->frames, root);
}

Results interpreter_evaluate(Compilation *compilation) {
    Graph *graph = compilation->graph;
    Interpreter *interpreter = interpreter_new(graph->arena, graph, compilation->root);
    NodeList buffers = buffers_in(graph, compilation->root);
    Contents *contents = NEW(graph->arena, Contents, buffers.count);
    for (int i = 0; i < buffers.count; i++) {
        const Node *buffer = buffers.items[i];
        contents[i] =
            (Contents){buffer->attributes[KEY_SLOT], buffer->type.dtype,
                       shape_size(buffer->type.shape), interpreter_buffer(interpreter, buffer)};
    }
    return (Results){interpreter_run(interpreter), buffers.count, contents};
}
