// Recognising a table, and working out its elements. The contracts are in tables.h, and the tools
// in perfect.h, copy.h and editor.h.
#include "tables.h"

// Exercise 10.1: recognise a table.
bool tables_match(Editor *editor, const Statement *statement, Table *table) {
    (void)editor, (void)statement, (void)table;
    TODO("10.1");
}

// Exercise 10.2: from an offset back to the counters.
const Node *tables_element(Editor *editor, const Table *table, const Node *offset) {
    (void)editor, (void)table, (void)offset;
    TODO("10.2");
}
