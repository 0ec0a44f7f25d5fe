// plan: format 1
// plan: buffer x f32 1024
// plan: buffer y f32 1024
// plan: launch transpose grid 1 1 1 block 32 32 1 with x y
__global__ void transpose(const float *x, float *y) {
    __shared__ float tile[32][32];
    int row = threadIdx.y, column = threadIdx.x;
    tile[row][column] = x[row * 32 + column];
    y[row * 32 + column] = tile[column][row];
}
