// Sorting a survey's accesses by array.
#include "census.h"

Census census_of(const Survey *survey) {
    Arena *arena = survey->graph->arena;
    Census census = {0};
    for (int i = 0; i < survey->accesses.count; i++) {
        const Access *access = &survey->accesses.items[i];
        const Node *key = access->address.array->key;
        Touches *touches = (Touches *)node_map_get(&census.touches, key);
        if (!touches) {
            touches = NEW(arena, Touches, 1);
            node_map_put(arena, &census.touches, key, touches);
        }
        StatementList *list = access->is_write ? &touches->writes : &touches->reads;
        PUSH(arena, list, access->statement);
    }
    return census;
}

const Touches *census_touches(const Census *census, const Array *array) {
    static const Touches none;
    const Touches *touches = node_map_get(&census->touches, array->key);
    return touches ? touches : &none;
}
