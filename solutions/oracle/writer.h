// Programs as a person would write them, for generated and shrunk tests.
#ifndef WRITER_H
#define WRITER_H

#include "graph.h"
#include "text.h"

// UIR that parses back to `last`, even if that breaks a rule. From week 2, a node that is used
// once is written where it is used, while the line has room. A NUL follows the text.
Slice writer_program(Arena *arena, Graph *graph, const Node *last);

#endif
