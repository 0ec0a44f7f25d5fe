// How to call a kernel. This is an example: uirlab writes the real one when it builds a program.

#define ARITY 2
#define PARAMETERS void *, void *
#define ARGUMENTS(p) (p)[0], (p)[1]
#define ARRAYS {"buffer 0", F32, 6}, {"the result", BOOL, 1},
#define CALLS 1
