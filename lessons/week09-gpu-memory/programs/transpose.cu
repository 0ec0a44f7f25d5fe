// plan: format 1
// plan: buffer x f32 4096
// plan: buffer y f32 4096
// plan: launch turn grid 2 2 1 block 32 32 1 with x y
__global__ void turn(const float *x, float *y) {
    __shared__ float tile[32][32];
    int top = blockIdx.y * 32, left = blockIdx.x * 32;
    int row = threadIdx.y, lane = threadIdx.x;
    tile[lane][row] = x[(left + row) * 64 + top + lane];
    __syncthreads();
    y[(top + row) * 64 + left + lane] = tile[row][lane];
}
