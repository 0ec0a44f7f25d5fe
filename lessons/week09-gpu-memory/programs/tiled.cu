// plan: format 1
// plan: buffer a f32 16384
// plan: buffer b f32 16384
// plan: buffer c f32 16384
// plan: launch multiply grid 8 8 1 block 16 16 1 with a b c
__global__ void multiply(const float *a, const float *b, float *c) {
    __shared__ float a_tile[16][16], b_tile[16][16];
    int y = threadIdx.y, x = threadIdx.x;
    int i = blockIdx.y * 16 + y, j = blockIdx.x * 16 + x;
    float total = 0.0f;
    for (int start = 0; start < 128; start += 16) {
        a_tile[y][x] = a[i * 128 + start + x];
        b_tile[y][x] = b[(start + y) * 128 + j];
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            total = total + a_tile[y][k] * b_tile[k][x];
        }
        __syncthreads();
    }
    c[i * 128 + j] = total;
}
