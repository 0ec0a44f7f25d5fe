// Running one of examples.h's kernels, for tests. See trial.h.
#include "trial.h"

#include "floats.h"

static float awkward_number(int slot, int index) {
    uint64_t bits = hash_mix((uint64_t)slot + 1, (uint64_t)index);
    return (float)((int)(bits % 2001) - 1000) / (float)(1 + (bits >> 32) % 97);
}

Trial trial_run(Arena *arena, const char *source, const int counts[3], bool minus_zeros) {
    Trial trial = {.machine = machine_compile(arena, 3, source)};
    ArrayList arrays = trial.machine.program->parameters;
    CHECK(arrays.count == 3 && arrays.items[2]->storage == STORAGE_BUFFER,
          "%s\nmust have three buffers, and an effect as its root", source);
    for (int slot = 0; slot < 3; slot++) {
        const Array *array = arrays.items[slot];
        CHECK(array->slot == slot && array->dtype == DTYPE_F32 && array->count == counts[slot],
              "%s\nmust have a buffer of %d f32s in slot %d", source, counts[slot], slot);
    }
    for (int slot = 0; slot < 2; slot++) {
        float *numbers = NEW(arena, float, counts[slot]);
        for (int i = 0; i < counts[slot]; i++) {
            numbers[i] = !minus_zeros ? awkward_number(slot, i) : slot == 0 ? -0.0f : 1.0f;
            machine_array(&trial.machine, arrays.items[slot])->elements[i] =
                float_to_bits(numbers[i]);
        }
        trial.inputs[slot] = numbers;
    }
    trial.output = machine_array(&trial.machine, arrays.items[2]);
    for (int i = 0; i < counts[2]; i++) {
        trial.output->elements[i] = FLOAT_NAN_BITS;
    }
    machine_run(&trial.machine, trial.machine.program->kernels.items[0]);
    for (int slot = 0; slot < 2; slot++) {
        CHECK(machine_array(&trial.machine, arrays.items[slot])->writes == 0,
              "%s\nwrites to its input in slot %d", source, slot);
    }
    return trial;
}

void trial_check(const Trial *trial, int row, int column, int columns, float expected) {
    Arena *arena = trial->machine.program->graph->arena;
    int32_t got = trial->output->elements[row * columns + column], bits = float_to_bits(expected);
    CHECK(got == bits,
          "%s\nelement [%d, %d] of the output, which held a NaN before: expected %s, got %s",
          trial->machine.source, row, column, element_show(arena, DTYPE_F32, bits),
          element_show(arena, DTYPE_F32, got));
}

void trial_check_product(const Trial *trial, int m, int k, int n) {
    for (int cell = 0; cell < m * n; cell++) {
        int row = cell / n, column = cell % n;
        float sum = 0.0f;
        for (int i = 0; i < k; i++) {
            // A volatile is rounded when it is stored, so it cannot be fused with the sum.
            volatile float product =
                trial->inputs[0][row * k + i] * trial->inputs[1][i * n + column];
            sum += product;
        }
        trial_check(trial, row, column, n, sum);
    }
}
