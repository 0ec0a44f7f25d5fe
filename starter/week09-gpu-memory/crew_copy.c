// Copying a job's body for several outputs at once.
#include "tile.h"

Output output_new(Crew *crew) {
    return (Output){graph_literal(crew->job->graph, DTYPE_BOOL, true),
                    .copy = copy_new(crew->editor)};
}

Output output_like(Crew *crew, const Output *outer) {
    Output output = output_new(crew);
    NodeList variables =
        axes_join(crew->editor->arena, crew->job->axes, crew->job->survey.variables);
    for (int i = 0; i < variables.count; i++) {
        const Node *value = node_map_get(&outer->copy.values, variables.items[i]);
        if (value) {
            copy_bind(&output.copy, variables.items[i], value);
        }
    }
    return output;
}

Address output_source(Crew *crew, Output *output, const Statement *load) {
    const SharedTile *tile = blocking_find_tile(crew->blocking, load);
    return tile ? tile_address(crew, tile, output->places[tile->down->name],
                               output->places[tile->across->name])
                : copy_address(&output->copy, load->from);
}

// The outputs must agree on the statement's value.
static void copy_nested(Crew *crew, Outputs outputs, const Statement *statement) {
    const Node *value = copy_expression(&outputs.items[0].copy, statement->value);
    if (statement->kind == STATEMENT_IF) {
        crew_open_if(crew, value);
    } else {
        const Node *counter = crew_open_loop(crew, value);
        for (int i = 0; i < outputs.count; i++) {
            copy_bind(&outputs.items[i].copy, statement->variable, counter);
        }
    }
    crew_copy(crew, outputs, statement->body);
    crew_close(crew);
}

static void copy_one_by_one(Crew *crew, Outputs outputs, const Statement *statement) {
    for (int i = 0; i < outputs.count; i++) {
        if (statement->kind == STATEMENT_DECLARE) {
            builder_emit(&crew->builder, copy_statement(&outputs.items[i].copy, *statement));
        } else {
            copy_nested(crew, (Outputs){&outputs.items[i], .count = 1}, statement);
        }
    }
}

void crew_copy(Crew *crew, Outputs outputs, Block block) {
    for (int i = 0; i < block.count; i++) {
        const Statement *statement = &block.items[i];
        const SharedTile *tile = blocking_find_tile(crew->blocking, statement);
        Sweep *sweep = blocking_find_sweep(crew->blocking, statement);
        if (sweep) {
            tile_sweep(crew, outputs, sweep);
        } else if (tile && tile->down->name == SIDE_ROWS) {
            tile_visit(crew, outputs, tile);
        } else if (statement->kind == STATEMENT_LOAD) {
            crew_copy_load(crew, outputs, statement);
        } else if (statement->kind == STATEMENT_STORE) {
            crew_copy_store(crew, outputs, statement);
        } else if (loop_is_fixed(statement)) {
            copy_nested(crew, outputs, statement);
        } else {
            copy_one_by_one(crew, outputs, statement);
        }
    }
}
