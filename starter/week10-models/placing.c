// When each scratch array is in use, and where it lies. The contracts are in placing.h.
#include "placing.h"

#include <stdlib.h>

#include "survey.h"

// Exercise 10.11: find when each array is in use.
TenantList placing_find_tenants(const Program *program) {
    (void)program;
    TODO("10.11");
}

// Exercise 10.12: give each array its place.
int64_t placing_assign(Tenant *tenants, int count) {
    (void)tenants, (void)count;
    TODO("10.12");
}
