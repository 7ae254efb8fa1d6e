#include <stdio.h>

struct triple { long long first; double second; long long third; };

long long seed = 7;

struct triple spread(long long value) { return (struct triple){value, value * 2.0, value * 3}; }

void printI64(long long value) { printf("library: %lld\n", value); }
