// Checking proofs and bounds. See proofs.h.
#include "proofs.h"

void proofs_check(Arena *arena, const char *text, bool is_valid) {
    Fixture *fixture = fixture_new(arena, 5);
    const Node *node = fixture_read(fixture, text);
    CHECK(!node->fault, "%s\nmust have a type, and be left to the proof, but was refused: %s", text,
          node->fault->why);
    fixture_check_verdict(text, fixture->language->ops[node->op].prove(fixture->graph, node),
                          is_valid ? NULL : node);
}

void proofs_check_bounds(Arena *arena, const char *text, int64_t low, int64_t high) {
    const Node *node = fixture_read(fixture_new(arena, 5), text);
    fixture_check_verdict(text, node->fault, NULL);
    check_interval(text_format(arena, "the bounds of %s", text), node->bounds,
                   (Interval){low, high});
}
