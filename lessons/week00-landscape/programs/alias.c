// The same two additions, without and with a promise that the pointers differ.
void add_twice(int *total, const int *step) {
    *total += *step;
    *total += *step;
}

void add_twice_apart(int *restrict total, const int *restrict step) {
    *total += *step;
    *total += *step;
}
