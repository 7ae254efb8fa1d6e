/* The helpers that toy-runner has built in, for programs that go through C. */
#include <inttypes.h>
#include <stdio.h>

void printI64(int64_t value) { printf("%" PRId64, value); }

void printNewline(void) { putchar('\n'); }
