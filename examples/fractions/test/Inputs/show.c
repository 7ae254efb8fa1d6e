#include <inttypes.h>
#include <stdio.h>

/* A function with several results hands them back through pointers. */
void harmonic(int64_t n, int64_t *numerator, int64_t *denominator);

int main(void) {
  int64_t numerator, denominator;
  harmonic(10, &numerator, &denominator);
  printf("%" PRId64 "/%" PRId64 "\n", numerator, denominator);
}
