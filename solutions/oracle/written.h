// Week 6's programs as they are written. The checker removes sugar and gradients before it gives
// them types, but the generator and the shrinker must keep both and still know every node's type.
#ifndef WRITTEN_H
#define WRITTEN_H

#include "compilation.h"

// A language whose graphs give each sugared node and gradient the type that it will have. It is
// only for building and parsing. Before week 6 this is `language` itself.
const Language *written_language(Arena *arena, const Language *language);

// The language that checks and runs what a graph of `language` holds.
const Language *written_checker(const Language *language);

// `source`, parsed in the written language and not checked. Its `last` is NULL if it does not
// parse.
Compilation *written_parse(Arena *arena, const Language *language, Slice source);

// The text of a valid program, with new contents for each of its buffers in slot order.
Slice written_with_data(const Compilation *compilation, const int32_t *const *data,
                        bool keeps_assert);

// A program without its `url`s, so that it can be moved to another folder. If it was read for
// `run`, it has their contents as `data`. Its source as it is, if it has none or is not valid.
Slice written_without_files(Compilation *compilation);

#endif
