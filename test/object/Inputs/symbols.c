#include <stdio.h>

extern long answer, *const pointer;
extern _Thread_local long own;
_Thread_local long theirs = 8;
void *report(void);

void printI64(long value) { printf("C's printI64: %ld\n", value); }

int main(void) {
  void *absent = report();
  printf("%ld %d %ld %d\n", answer, pointer == &answer, own, absent == NULL);
}
