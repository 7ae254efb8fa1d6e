#include <inttypes.h>
#include <stdio.h>

void show(int64_t number) { printf("%" PRId64 "\n", number); }
