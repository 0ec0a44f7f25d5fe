// plan: format 1
// plan: buffer x f32 1000
// plan: buffer y f32 1000
// plan: launch scale grid 2 1 1 block 64 1 1 with x y

__global__ void scale(const float *x, float *y) {
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * 8;
    for (int i = first; i < first + 8 && i < 1000; i++) {
        y[i] = x[i] * 2.0f + 1.0f;
    }
}
