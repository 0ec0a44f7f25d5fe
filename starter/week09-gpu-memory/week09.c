// Week 9's layer: passes that fit a kernel to the GPU's memory.
#include "gpu.h"

Layer week09_install;

void week09_install(Language *language) {
    (void)language;
}
