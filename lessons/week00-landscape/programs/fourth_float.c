// Two ways to write a fourth power, on floats.
float in_a_row(float x) {
    return x * x * x * x;
}

float in_pairs(float x) {
    return (x * x) * (x * x);
}
