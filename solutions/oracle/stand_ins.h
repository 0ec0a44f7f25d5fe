// What the shrinker may try in place of a node. Many are not valid there: the oracle sifts them.
#ifndef STAND_INS_H
#define STAND_INS_H

#include "graph.h"

// The boldest come first. `value` is what the node last held when `root` was run, or NULL.
typedef NodeList StandIns(Graph *graph, const Node *root, const Node *node, const int32_t *value);

StandIns stand_ins_smaller; // with fewer nodes or edges
StandIns stand_ins_plainer; // with shorter loops, less memory and rounder numbers

// How much there is to read in a program. An edit must lower this, so shrinking comes to an end.
int64_t stand_ins_weigh(Graph *graph, const Node *root);

#endif
