#include <stdint.h>

static int aligned;
extern const int8_t table[5];
void run(void);

void check(int8_t *buffer) { aligned += (uintptr_t)buffer % 2048 == 0; }
void check_large(int8_t *buffer) { check(buffer); }

int main(void) {
  run();
  return !(aligned == 5 && table[4] == 7);
}
