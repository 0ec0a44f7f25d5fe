// A number, squared twice.
static int square(int x) {
    return x * x;
}

int fourth(int x) {
    return square(square(x));
}
