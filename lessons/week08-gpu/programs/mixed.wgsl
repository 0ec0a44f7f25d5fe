// plan: format 1
// plan: buffer x i32 4
// plan: buffer y i32 4
// plan: launch square grid 1 1 1 block 4 1 1 with x y

@group(0) @binding(0) var<storage, read_write> x: array<i32>;
@group(0) @binding(1) var<storage, read_write> y: array<i32>;

@compute @workgroup_size(4, 1, 1)
fn square(@builtin(local_invocation_id) lane: vec3u) {
    y[lane.x] = x[lane.x] * lane.x;
}
