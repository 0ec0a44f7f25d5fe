// Checking tables of programs and their types. See typing.h.
#include "typing.h"

#include <string.h>

void typing_check(Arena *arena, int week, const Case *cases, int count) {
    Fixture *fixture = fixture_new(arena, week);
    for (int i = 0; i < count; i++) {
        fixture_check_type(fixture, cases[i].text, cases[i].expected);
    }
}

void typing_check_names(const char *text, const Verdict *verdict, const char *words) {
    CHECK(verdict, "%s\nmust be REJECTED, but was accepted", text);
    CHECK(strstr(verdict->why, words), "%s\nthe message must name %s, but is: %s", text, words,
          verdict->why);
}

const char *typing_show_shape(Arena *arena, Shape shape) {
    Text text = text_new(arena);
    for (int axis = 0; axis < shape.rank; axis++) {
        text_print(&text, "%s%d", axis > 0 ? " " : "", shape.extents[axis]);
    }
    return text_format(arena, "[%s]", text.data);
}
